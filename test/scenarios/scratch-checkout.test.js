import { describe, expect, it } from 'vitest';
import { needs } from '../support/programs.js';
import { checkouts, gatedRepo } from '../support/sandbox.js';
import { npmEnv, toolPath } from '../support/tools.js';

const price = (value) => ({ 'packages/price/index.ts': `export const price = ${value};\n` });
const monorepo = (range) => ({
  '.gitignore': 'node_modules\n',
  'package.json': { private: true, workspaces: ['packages/*'] },
  'pnpm-workspace.yaml': 'packages: ["packages/*"]\n',
  'tsconfig.json': {
    compilerOptions: { module: 'preserve', strict: true, noEmit: true, types: [] },
    include: ['packages/*/index.ts'],
  },
  'packages/price/package.json': { name: 'price', version: '1.0.0', type: 'module', exports: './index.ts' },
  ...price(10),
  'packages/cart/package.json': { name: 'cart', version: '1.0.0', type: 'module', dependencies: { price: range } },
  'packages/cart/index.ts': "import { price } from 'price';\nexport const total: number = price;\n",
  'packages/cart/cart.test.ts':
    "import { total } from './index.ts';\ntest('costs something', () => expect(total).toBeGreaterThan(0));\n",
});
const realChecks = { types: { run: `"${toolPath('tsc')}"` }, test: { run: `"${toolPath('vitest')}" run --globals` } };

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it.each([
    { manager: 'npm', range: '*', install: 'npm install' },
    {
      manager: 'pnpm',
      range: 'workspace:*',
      install: `"${toolPath('pnpm')}" install --offline --config.update-notifier=false`,
    },
  ])('tsc and vitest see the staged version of a sibling package in a $manager workspace', ({ range, install }) => {
    const repo = gatedRepo({ checks: realChecks }, monorepo(range), { linked });
    repo.sh(install, { env: npmEnv() });

    repo.write(price("'free'")).sh('git add -A');
    const { output } = repo.write(price(20)).run('git commit -m "Change the price"');
    expect(output).toContain("Type 'string' is not assignable to type 'number'");
    expect(output).toContain('test failed');

    repo.sh('git add -A');
    repo.write(price("'free'")).sh('git commit -m "Change the price"');
    expect(repo.sh('git show HEAD:packages/price/index.ts')).toContain('20');
  });

  needs('python3').each(['.venv', '../outside'])(
    'Python imports the staged code through an editable install in %s',
    (venv) => {
      const run = venv === '.venv' ? 'check-price' : '"$VIRTUAL_ENV/bin/check-price"';
      const files = {
        '.gitignore': '.venv\n__pycache__\n',
        'pyproject.toml': '',
        'src/shop/__init__.py': 'PRICE = 1\n',
      };
      const repo = gatedRepo({ checks: { test: { run } } }, files, { linked });
      // What `pip install -e .` leaves: a path file, and a launcher that names the virtualenv's Python.
      repo.sh(`python3 -m venv --without-pip ${venv} && cd ${venv} && site=$(echo lib/python*/site-packages) &&
      echo "${repo.path}/src" > "$site/__editable__.shop.pth" && echo 'LEAST = 1' > "$site/dependency.py" &&
      printf '#!%s/bin/python\\nimport shop, dependency\\nassert shop.PRICE >= dependency.LEAST\\n' "$PWD" > bin/check-price && chmod +x bin/check-price`);
      const commit = (staged, onDisk) => {
        repo.write({ 'src/shop/__init__.py': staged }).sh('git add src/shop');
        return repo
          .write({ 'src/shop/__init__.py': onDisk })
          .run(`VIRTUAL_ENV="$PWD/${venv}" git commit -m "Change the price"`);
      };
      expect(commit('PRICE = 0\n', 'PRICE = 22\n').output).toContain('AssertionError');
      expect(commit('PRICE = 333\n', 'PRICE = 0\n').status).toBe(0);
      if (venv === '.venv') {
        repo.write({ 'src/forgotten.py': 'PRICE = 4\n' });
        expect(commit('from forgotten import PRICE\n', 'from forgotten import PRICE\n').output).toContain(
          "No module named 'forgotten'",
        );
      }
    },
  );
});

it('follows installs, and nothing that a check does to its node_modules reaches the real one', () => {
  const run =
    'cat node_modules/lib/version >> "$RUNS"; echo changed > node_modules/.package-lock.json; rm -r node_modules/lib';
  const repo = gatedRepo({ checks: { check: { run, cache: false } } }, { '.gitignore': 'node_modules\n' });
  repo.write({ 'a.js': '' }).sh('git add -A && touch untracked.js');
  for (const version of ['1', '1', '2']) {
    repo.sh('rm -rf node_modules');
    repo
      .write({ 'node_modules/lib/version': `${version}\n`, 'node_modules/.package-lock.json': version })
      .sh('kernel ship run && kernel ship run');
    expect([repo.read('node_modules/lib/version'), repo.read('node_modules/.package-lock.json')]).toEqual([
      `${version}\n`,
      version,
    ]);
  }
  expect(repo.sandbox.takeRuns()).toEqual(['1', '1', '1', '1', '2', '2']);
});

it('holds ignored env files and what scratch.copy names, and no other ignored file', () => {
  const config = {
    checks: { check: { run: 'ls .env build/* >> "$RUNS"; true', cache: false } },
    scratch: { copy: ['build/client'] },
  };
  const repo = gatedRepo(config, { '.gitignore': '.env\nbuild\n' });
  repo
    .write({ 'a.js': '', '.env': '', 'build/client': '', 'build/stale': '' })
    .sh('git add -A && touch untracked.js && kernel ship run');
  expect(repo.sandbox.takeRuns()).toEqual(['.env', 'build/client']);
  repo.sh('rm .env && kernel ship run');
  expect(repo.sandbox.takeRuns()).toEqual(['build/client']);
});

it('is rebuilt after a check wrecks it, bounded in number, and removed with its worktree or the hooks', () => {
  const repo = gatedRepo({ checks: { check: { run: 'test -f a.js', cache: false } } });
  const use = (folder) => folder.write({ 'a.js': '' }).sh('git add a.js && touch untracked.js && kernel ship run');
  const count = () => Number(repo.sh('ls "$HOME/.cache/kernel/scratch" | wc -l'));
  use(repo);
  repo.sh('echo junk > "$(echo "$HOME"/.cache/kernel/scratch/*/checkout/repo/.git/index)"');
  use(repo);

  const worktrees = Array.from({ length: 9 }, (_, number) => repo.worktree(`task-${number}`));
  worktrees.forEach(use);
  expect(count()).toBe(8);
  repo.sh(`git worktree remove --force "${worktrees.at(-1).path}" && kernel doctor --fix`);
  expect(count()).toBe(7);
  repo.sh('kernel uninstall-hooks');
  expect(count()).toBe(0);
});

it("a worktree inside another checkout finds that one's packages in the scratch checkout too", () => {
  const main = gatedRepo({ checks: { test: { run: 'node a.js' } } }, { '.gitignore': 'node_modules\n.trees\n' });
  main.write({ 'node_modules/dep/index.js': '' }).sh('git worktree add -q .trees/inner');
  const inner = main.at('.trees/inner').write({ 'a.js': 'require("dep");\n', 'untracked.js': '' });
  inner.sh('git add a.js && git commit -m "Use the package" && git commit --allow-empty -m "Go on"');
  inner.write({ 'b.js': '' }).sh('git add b.js && git commit -m "Use the same copy again" && kernel uninstall-hooks');
  expect(main.has('node_modules/dep/index.js')).toBe(true);
});

it("a filter finds git-crypt's keys in the scratch checkout", () => {
  const repo = gatedRepo({ checks: { test: { run: 'grep -q plain a.key' } } });
  const filter = 'test -f "$(git rev-parse --git-dir)/git-crypt/keys/default" && tr a-z n-za-m';
  repo.sh(`git config filter.x.clean '${filter}' && git config filter.x.smudge '${filter}'`);
  repo.write({ '.git/git-crypt/keys/default': '', '.gitattributes': '*.key filter=x\n', 'a.key': 'plain\n' });
  repo.sh('git config filter.x.required true && git add -A && touch untracked.js && git commit -m "Add a key"');
});

it('a check that fails on the copy says so, and how to bring an ignored file along', () => {
  const repo = gatedRepo({ checks: { test: { run: 'cat made/a.js' } } }, { '.gitignore': 'made\n' });
  repo.write({ 'made/a.js': '', 'b.js': '', 'untracked.js': '' });
  expect(repo.run('git add b.js && git commit -m "Add it"').output).toMatch(/ran on a copy.*"scratch"/s);
  expect(repo.run('rm -r made untracked.js && git commit -m "Add it"').output).not.toContain('on a copy');
});

it.each([
  ['a source that this commit deletes', 'git rm -q b.js'],
  ['a source that a commit in place deleted', 'git rm -q b.js && rm untracked.txt && git commit -m "Drop one"'],
  ['a build that was cleaned in place', 'echo a.js > built && git add built && rm -r dist'],
])('what was built in the scratch checkout does not outlast %s', (_, removal) => {
  const build = { run: 'mkdir -p dist && cp $(cat built) dist', on: ['docs'] };
  const repo = gatedRepo(
    { checks: { build, test: { run: 'node dist/a.js', needs: ['build'], files: ['a.js'] } } },
    { '.gitignore': 'dist\n', built: '*.js\n' },
  );
  repo.write({ 'a.js': 'require("./b.js");\n', 'b.js': '', 'untracked.txt': '', 'dist/b.js': '' });
  repo.sh(`git add a.js b.js && git commit -m "Add both" && ${removal}`);
  repo.write({ 'a.js': 'require("./b.js");\n\n', 'untracked.txt': '' });
  expect(repo.run('git add a.js && git commit -m "Go on"').output).toContain("Cannot find module './b.js'");
});

it('keeps build output from one commit to the next', () => {
  const repo = gatedRepo(
    { checks: { build: { run: 'echo x >> cache; wc -l < cache >> "$RUNS"' } } },
    { '.gitignore': 'cache\n' },
  );
  repo.write({ 'untracked.js': '', 'a.js': '', 'b.js': '' });
  repo.sh('git add a.js && git commit -m "Add one" && git add b.js && git commit -m "Add another"');
  expect(repo.sandbox.takeRuns().map(Number)).toEqual([1, 2]);
});

it('finds a library that lies beside the repository, and leaves it alone when it is removed', () => {
  const repo = gatedRepo({ checks: { check: { run: 'cat ../lib/version >> "$RUNS"' } } });
  const lib = repo.sandbox.folder('lib').write({ version: '1\n' });
  repo.write({ 'a.js': '' }).sh('git add a.js && touch untracked.js && kernel ship run && kernel uninstall-hooks');
  expect([repo.sandbox.takeRuns(), lib.read('version')]).toEqual([['1'], '1\n']);
});
