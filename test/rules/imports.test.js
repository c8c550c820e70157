import { expect, test } from 'vitest';
import { places, rulesOf, staging } from './judge.js';

const rule = { rule: 'imports', files: ['src/domain/**'], forbid: ['src/infra/**', 'express'] };
const TREE = { 'src/infra/db.ts': '', 'src/infra/index.ts': '', 'src/shared/express.ts': '' };

/** The statements that the rule objects to, each staged in a file of its own. */
async function caught(statements, { before = {}, folder = 'src/domain', ...settings } = {}) {
  const files = Object.fromEntries(statements.map((code, n) => [`${folder}/${n}.ts`, `${code}\n`]));
  const findings = await rulesOf(staging(files, { ...TREE, ...before }), { ...rule, ...settings });
  expect(findings.filter(({ message }) => message.includes('syntax'))).toEqual([]);
  return statements.filter((_, n) => findings.some(({ path }) => path === `${folder}/${n}.ts`));
}

async function expectBoundary(forbidden, allowed, settings) {
  const load = (specifier) => `import '${specifier}';`;
  expect(await caught([...forbidden, ...allowed].map(load), settings)).toEqual(forbidden.map(load));
}

const TYPES = [
  "import type { A } from '../infra/db';",
  "import { type A } from '../infra/db';",
  "export type { A } from '../infra/db';",
  "type A = import('../infra/db').A;",
];

test('sees every way to import, and nothing that only looks like one', async () => {
  const real = [
    ...TYPES,
    "import a from '../infra/db';",
    "export * from '../infra/db';",
    "export * as a from '../infra/db';",
    "export { a } from '../infra/db';",
    "import a = require('../infra/db');",
    "function f() { return require('../infra/db').a; }",
    "const a = async () => await import('../infra/db');",
    'import(`../infra/db`);',
    ['import(`../infra/$', '{name}.js`);'].join(''),
    "require('../infra/' + name);",
  ];
  const harmless = ["// import '../infra/db';", 'const a = "require(\'express\')";', "policy.require('express');"];
  expect(await caught([...real, ...harmless])).toEqual(real);
});

test('allowTypes lets through imports of types alone', async () => {
  const values = ["import { type A, b } from '../infra/db';", "import {} from '../infra/db';"];
  expect(await caught([...TYPES, ...values], { allowTypes: true })).toEqual(values);
});

test('follows relative paths however they are spelled', async () => {
  const forbidden = ['../infra', '../infra/', '../infra/db.js', './../shared/../infra/db', '../infra/generated'];
  await expectBoundary([...forbidden, '../infra/db?raw'], ['./infra/db', '../infrastructure', '../shared/express']);
});

test('a package is matched by its whole name', async () => {
  await expectBoundary(
    ['express', 'express/lib/router', '@aws-sdk/client-s3/dist/a', 'fs', 'node:fs/promises', 'node:net', 'net'],
    ['express-session', '@types/express', '@aws-sdk/types', 'node:path'],
    { forbid: ['express', '@aws-sdk/*', '!@aws-sdk/types', 'node:fs', 'net'] },
  );
});

test('exceptions turn the list into what is allowed', async () => {
  const settings = { forbid: ['**', '!src/domain/**', '!zod'] };
  await expectBoundary(['../infra/db', 'react', '@scope/a', 'node:fs'], ['./other', 'zod', 'zod/v4'], settings);
});

test('follows aliases through extends, comments, a BOM and a missing first target', async () => {
  const paths = { '@/*': ['missing/*', '*'], '@/safe/*': ['shared/*'], db: ['infra/db.ts'] };
  const before = {
    'tsconfig.json': '\uFEFF{ // ours\r\n "extends": ["./config/base", "@tsconfig/strictest"], }',
    'config/base.json': { extends: '../tsconfig.json', compilerOptions: { baseUrl: '../src', paths } },
  };
  await expectBoundary(['@/infra/db', 'db', 'infra/db', 'express'], ['@/safe/express', 'infra/none'], { before });
});

test('follows the aliases of a referenced config, and a catch-all hides no package', async () => {
  const before = {
    'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
    'tsconfig.app.json': { compilerOptions: { paths: { '~/*': ['./src/*'], '*': ['./types/*'] } } },
  };
  await expectBoundary(['~/infra/db', '~/infra/generated', 'express'], ['~/shared/express', 'react'], { before });
});

test("follows package.json's own imports", async () => {
  const imports = { '#infra/*': { default: './src/infra/*.js' }, '#web': 'express', '#ok': './src/shared/express.ts' };
  await expectBoundary(['#infra/db', '#web'], ['#ok'], { before: { 'package.json': { imports } } });
});

test('in a monorepo, follows sibling packages and the nearest config', async () => {
  const before = {
    'packages/db/package.json': { name: '@acme/db', exports: { '.': './dist/index.js' } },
    'packages/ids/package.json': { name: '@acme/ids' },
    'packages/config/package.json': { name: '@acme/config' },
    'packages/config/base.json': { compilerOptions: { paths: { '@/*': [['$', '{configDir}/src/*'].join('')] } } },
    'packages/core/tsconfig.json': { extends: '@acme/config/base.json' },
  };
  const forbid = ['packages/db/**', 'packages/core/src/web/**'];
  const settings = { before, forbid, folder: 'packages/core/src', files: ['packages/core/**'] };
  await expectBoundary(['@acme/db', '@acme/db/pool', '@/web/page'], ['@acme/ids', '@/model'], settings);
});

test('an old import may be edited or moved with its file, and a new one beside it is found', async () => {
  const body = 'export const one = 1;\nexport const two = 2;\nexport const three = 3;\n';
  const repo = staging({}, { ...TREE, 'src/domain/a.ts': `import { a } from '../infra/db';\n${body}` });
  repo.sh('git rm -q src/domain/a.ts');
  const moved = `import { a, b } from '../../infra/db';\nimport 'express';\n${body}`;
  repo.write({ 'src/domain/deep/a.ts': moved, 'src/web/a.ts': "import 'express';\n" }).sh('git add -A');
  const findings = await rulesOf(repo, { ...rule, message: 'Keep the domain pure.' });
  expect(places(findings)).toEqual(['src/domain/deep/a.ts:2']);
  expect(findings[0].message).toBe('Keep the domain pure. (imports express)');
});

test('reads the staged tsconfig, not the one on disk', async () => {
  const config = (target) => ({ compilerOptions: { paths: { db: [target] } } });
  const repo = staging({ 'src/domain/a.ts': "import 'db';\n", 'tsconfig.json': config('./src/infra/db') }, TREE);
  repo.write({ 'tsconfig.json': config('./src/shared/express') });
  expect(places(await rulesOf(repo, rule))).toEqual(['src/domain/a.ts:1']);
});

test('a file that is moved inside the boundary is judged whole', async () => {
  const repo = staging({}, { ...TREE, 'src/web/a.ts': "import 'express';\n", 'src/domain/b.ts': '' });
  repo.sh('git mv src/web/a.ts src/domain/a.ts');
  expect(places(await rulesOf(repo, rule))).toEqual(['src/domain/a.ts:1']);
});
