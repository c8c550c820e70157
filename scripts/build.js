import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { buildLanguageTable } from './build-language-table.js';
import { collectLicences } from './collect-licences.js';

const root = join(import.meta.dirname, '..');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const isInstalledWithKernel = (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));

// CommonJS, because Node starts it well over 10 ms sooner than an ES module. Each import() becomes a lazy chunk.
function bundle(entry, folder) {
  return build({
    cwd: root,
    input: `src/bin/${entry}.ts`,
    platform: 'node',
    external: isInstalledWithKernel,
    resolve: { mainFields: ['module', 'main'] },
    // yargs names import.meta.resolve for config files, which kernel does not use.
    checks: { emptyImportMeta: false },
    output: {
      dir: `dist/${folder}`,
      format: 'cjs',
      entryFileNames: '[name].cjs',
      chunkFileNames: '[name]-[hash].cjs',
      dynamicImportInCjs: false,
      minify: true,
    },
  });
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
const bundles = await Promise.all([bundle('kernel', 'cli'), bundle('hook', 'hook')]);
const moduleIds = bundles.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []));
collectLicences(moduleIds, join(root, 'dist/LICENCES.txt'));
buildLanguageTable(join(root, 'dist/languages.table'));
chmodSync(join(root, 'dist/cli/kernel.cjs'), 0o755);
