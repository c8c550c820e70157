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

function coldMilliseconds(config, text) {
  const script = `
    const started = process.hrtime.bigint();
    require(${JSON.stringify(bundle)})
      .checkMessages('.', ${JSON.stringify(config)}, [${JSON.stringify({ text, commit: 'sample', isMerge: false })}])
      .then(() => fs.writeSync(1, String(Number(process.hrtime.bigint() - started) / 1e6)));`;
  const times = Array.from({ length: 21 }, () => Number(execFileSync(process.execPath, ['-e', script])));
  return times.sort((a, b) => a - b)[10].toFixed(1);
}

console.log('Loading the code and judging one message in a new process, median of 21:');
for (const [language, text] of [
  ['en', 'fix(cart): keep the discount when an item is removed'],
  ['es', 'fix(carrito): conserva el descuento al quitar un artículo'],
]) {
  console.log(`  ${language}: ${coldMilliseconds({ language, conventional: true }, text)} ms`);
}
