// Usage: node test/bench/language.js FILE [PROJECT_LANGUAGE...]
// FILE holds one {"lang", "text"} a line. Prints how many messages of each language each project would refuse.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'rolldown';
import { buildLanguageTable } from '../../scripts/build-language-table.js';

const [file, ...chosen] = process.argv.slice(2);
if (!file) {
  console.error('Usage: node test/bench/language.js FILE.jsonl [PROJECT_LANGUAGE...]');
  process.exit(2);
}

// A bundle finds the table from two folders below the package's root.
const root = join(import.meta.dirname, '..', '..');
const bundle = join(root, 'node_modules/.language-bench/messages.cjs');
buildLanguageTable(join(root, 'dist/languages.table'));
await build({
  cwd: root,
  input: 'src/messages/messages.ts',
  platform: 'node',
  output: {
    dir: join(bundle, '..'),
    format: 'cjs',
    entryFileNames: '[name].cjs',
    chunkFileNames: '[name].cjs',
    dynamicImportInCjs: false,
    minify: true,
  },
});
const { checkMessages } = createRequire(import.meta.url)(bundle);

const byLanguage = new Map();
for (const line of readFileSync(file, 'utf8').split('\n')) {
  if (!line.trim()) continue;
  const { lang, text } = JSON.parse(line.trim());
  if (!byLanguage.has(lang)) byLanguage.set(lang, []);
  byLanguage.get(lang).push({ text, commit: 'sample', isMerge: false });
}

const rates = {};
const started = performance.now();
for (const project of chosen.length > 0 ? chosen : byLanguage.keys()) {
  const row = {};
  for (const [language, messages] of byLanguage) {
    const refused = await checkMessages(root, { language: project }, messages);
    row[`${language} (${messages.length})`] = Number(((100 * refused.length) / messages.length).toFixed(2));
  }
  rates[`${project} project`] = row;
}
const seconds = (performance.now() - started) / 1000 / Object.keys(rates).length;
console.log("Refused, in %. Under the project's own language these are false rejections; elsewhere they are catches.");
console.table(rates);
console.log(`The whole file, once: ${seconds.toFixed(2)} s`);

/** Median milliseconds, in new processes, to load the code and then to judge the first message. */
function coldCost(config, text) {
  const script = `
    const now = () => Number(process.hrtime.bigint()) / 1e6;
    const started = now();
    const { checkMessages } = require(${JSON.stringify(bundle)});
    const loaded = now();
    checkMessages('.', ${JSON.stringify(config)}, [${JSON.stringify({ text, commit: 'sample', isMerge: false })}])
      .then(() => fs.writeSync(1, JSON.stringify([loaded - started, now() - loaded])));`;
  const runs = Array.from({ length: 21 }, () => JSON.parse(execFileSync(process.execPath, ['-e', script])));
  return [0, 1].map((step) => runs.map((run) => run[step]).sort((a, b) => a - b)[10]);
}

for (const [language, text] of [
  ['en', 'fix(cart): keep the discount when an item is removed'],
  ['es', 'fix(carrito): conserva el descuento al quitar un artículo'],
]) {
  const [load, judge] = coldCost({ language, conventional: true }, text);
  console.log(`Cold, ${language}: ${load.toFixed(1)} ms to load the code, ${judge.toFixed(1)} ms to judge a subject`);
}
