import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { buildLanguageTable } from './build-language-table.js';
import { collectLicences } from './collect-licences.js';
import { loadSource } from './load-source.js';
import { storeBytecode } from './store-bytecode.js';

const root = join(import.meta.dirname, '..');
const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'));
const { dependencies } = readJson('package.json');
const isInstalledWithKernel = (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));

async function translatedGlobs() {
  const { globSource } = await loadSource('src/base/glob.ts');
  const classes = Object.values(readJson('rules/classes.json')).flatMap((list) =>
    list.map((glob) => glob.toLowerCase()),
  );
  const globs = [...classes, ...readJson('rules/scratch.json').copy];
  return JSON.stringify(globs.map((glob) => glob.replace(/^!/, '')).map((glob) => [glob, globSource(glob)]));
}

// string-width's Unicode tables cost as much as starting Node, and assert 3 ms. test/cli/front.test.js guards both.
function yargsStandIn(_id, importer) {
  return /node_modules.(?:yargs|cliui|wrap-ansi)\b/.test(importer)
    ? join(root, 'src/cli/command-line/yargs-stand-ins.ts')
    : null;
}

// CommonJS, because Node starts it well over 10 ms sooner than an ES module. Each import() becomes a lazy chunk.
function bundle() {
  return build({
    cwd: root,
    input: { kernel: 'src/bin/kernel.ts', hook: 'src/bin/hook.ts' },
    platform: 'node',
    external: isInstalledWithKernel,
    resolve: { mainFields: ['module', 'main'] },
    plugins: [
      { name: 'translated-globs', load: { filter: { id: /translated-globs\.json$/ }, handler: translatedGlobs } },
      { name: 'yargs-stand-ins', resolveId: { filter: { id: /^(?:string-width|assert)$/ }, handler: yargsStandIn } },
    ],
    // yargs names import.meta.resolve for config files, which kernel does not use.
    checks: { emptyImportMeta: false, pluginTimings: false },
    onLog: (level, log, report) => report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    output: {
      dir: 'dist/lib',
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      minify: true,
    },
  });
}

async function launcher(entry, file) {
  await build({
    cwd: root,
    input: 'src/bin/launch.ts',
    platform: 'node',
    transform: { define: { ENTRY: JSON.stringify(`./${entry}.cjs`) } },
    output: { file, format: 'cjs', banner: '#!/usr/bin/env node' },
  });
  chmodSync(join(root, file), 0o755);
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
const [{ output }] = await Promise.all([
  bundle(),
  launcher('kernel', 'dist/cli/kernel.cjs'),
  launcher('hook', 'dist/hook/hook.cjs'),
]);
collectLicences(
  output.flatMap((chunk) => chunk.moduleIds ?? []),
  join(root, 'dist/LICENCES.txt'),
);
buildLanguageTable(join(root, 'dist/languages.table'));
storeBytecode(output, join(root, 'dist/lib'));
