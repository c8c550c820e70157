import { join } from 'node:path';
import { commit, managedRepo, stageEdits } from './hook-managers.js';
import { bareNode, printRows, sh, sideBySide, start, write } from './measure.js';

const nodeModules = join(import.meta.dirname, '../../node_modules');
const bin = (name) => `node_modules/.bin/${name}`;
const checks = { types: bin('tsc'), lint: `${bin('biome')} lint src`, test: `${bin('vitest')} run` };
const test = (number) =>
  `import { expect, it } from 'vitest';\nimport { value1 } from './part-0/file-${number}.ts';\n\nit('counts', () => expect(value1).toBe(${number + 1}));\n`;
const files = {
  'package.json': { type: 'module' },
  'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, types: [] }, include: ['src/part-*/*'] },
  ...Object.fromEntries(Array.from({ length: 10 }, (_, number) => [`src/file-${number}.test.ts`, test(number)])),
};
const PEERS = [
  'lefthook + commitlint',
  'prek + commitlint',
  'husky + lint-staged + commitlint',
  'lefthook + wireit + commitlint',
];

/** How each side's user runs the checks before committing: all at once, through the cache where there is one. */
function runChecks(manager, repo) {
  if (manager === 'kernel') return start(repo, 'kernel', ['ship', 'run']);
  const commands = Object.entries(checks).map(([name, run]) =>
    manager.includes('wireit') ? `npm run --silent ${name}` : run,
  );
  return sh(
    repo,
    `${commands.map((command, at) => `${command} & pid${at}=$!`).join('; ')}; wait $pid0 && wait $pid1 && wait $pid2`,
  );
}

export default function realChecks() {
  const repos = ['kernel', ...PEERS].map((manager) => [
    manager,
    managedRepo(manager, { size: 300, checks, atPush: true, files, nodeModules }),
  ]);
  let version = 0;
  const edit = (repo) => stageEdits(repo, 10, ++version);
  const time = (run) =>
    sideBySide(
      Object.fromEntries(
        repos.map(([manager, repo]) => [manager, { before: () => edit(repo), run: () => run(repo, manager) }]),
      ),
      5,
    );

  const verified = time((repo, manager) => {
    runChecks(manager, repo);
    commit(repo);
    start(repo, 'git', ['push', '-q']);
  });
  printRows('A verified change: run tsc, Biome and vitest on 300 files, commit, push', verified);
  printRows(
    'One cold commit with those checks',
    time((repo) => commit(repo)),
  );

  const [[, repo]] = repos;
  const rejected = () => sh(repo, '! git commit -qm "no type in this message"');
  const editDocs = (round) => {
    write(repo, { 'README.md': `# Shop ${round}\n` });
    start(repo, 'git', ['add', '-A']);
  };
  const { node, ...times } = sideBySide(
    {
      'first try, message rejected': { before: () => edit(repo), run: rejected },
      retry: { run: () => commit(repo) },
      'docs-only commit': { before: editDocs, run: () => commit(repo, 'docs: say more about the shop') },
      node: bareNode,
    },
    7,
  );
  printRows(
    'kernel when nothing needs to run, with those checks',
    { ...times, 'two bare Node starts': 2 * node },
    'retry',
  );
}
