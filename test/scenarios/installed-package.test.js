import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { projectRoot, Sandbox } from '../support/sandbox.js';
import { npmEnv, withNodeModules } from '../support/tools.js';

const env = { ...npmEnv(), FROM: projectRoot };

/** This checkout's files in a repository of their own, as a fresh clone would have them. */
function sourceCopy(sandbox) {
  const source = sandbox.folder('source');
  source.sh(
    '(cd "$FROM" && git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -cf -) | tar -xf -',
    { env },
  );
  source.sh('git init -q && git add -A && git commit -qm Copy');
  return source;
}

function installGlobally(sandbox, spec) {
  const prefix = sandbox.folder('global');
  sandbox.home.sh(
    `rm ../bin/kernel && npm install --global --install-links --prefix "${prefix.path}" "${spec}" && rm -r ../source`,
    { env },
  );
  sandbox.env.PATH = join(prefix.path, 'bin') + delimiter + sandbox.env.PATH;
}

function expectGateInTypeScript(sandbox) {
  const count = (name) => `echo ${name} >> $RUNS && `;
  const repo = sandbox.repo(
    {
      '.gitignore': 'node_modules\n',
      'package.json': {
        type: 'module',
        scripts: {
          lint: `${count('lint')}biome lint src`,
          typecheck: `${count('types')}tsc`,
          test: `${count('test')}vitest run`,
        },
      },
      'tsconfig.json': { compilerOptions: { strict: true, noEmit: true, types: [] }, files: ['src/total.ts'] },
      'src/total.ts': 'export const total: number = 1;\n',
      'src/total.test.ts':
        "import { expect, it } from 'vitest';\nimport { total } from './total.ts';\nit('is positive', () => expect(total).toBeGreaterThan(0));\n",
    },
    { name: 'typed', remote: true },
  );
  withNodeModules(repo).sh('kernel install-hooks && git switch -qc work');
  const { output } = repo.commit({ 'src/total.ts': "debugger;\nexport const total: number = 'none';\n" });
  for (const name of ['lint', 'types', 'test']) expect(output).toContain(`${name} failed with exit code`);
  sandbox.takeRuns();

  repo.write({ 'src/total.ts': 'export const total: number = 2;\n' }).sh('git add -A && kernel ship run');
  expect(repo.run('git commit -m "Corrige el cálculo del total"').output).toContain('looks Spanish');
  repo.sh('git commit -m "Raise the total" && git push origin work');
  expect(sandbox.takeRuns().sort()).toEqual(['lint', 'test', 'types']);
}

async function expectGateWithoutNode(sandbox) {
  const config = {
    commits: { conventional: true },
    checks: { test: { run: 'make test' } },
    rules: [{ rule: 'no-comments', files: ['*.py'] }],
  };
  const repo = sandbox.repo(
    { 'kernel.json': config, Makefile: 'test:\n\tsh -n run.sh\n', 'run.sh': 'true\n' },
    { name: 'plain', remote: true },
  );
  repo.sh('kernel install-hooks');
  const token = ['ghp', 'x7Kq2Lm9Rt4Vb8Nc1Zs6Wd3Yh5Jf0PgAe2Ui'].join('_');
  const { output } = repo.commit({ 'run.sh': 'if\n', 'a.py': `token = "${token}"  # a remark\n` });
  for (const name of ['diff found', 'rules found', 'test failed']) expect(output).toContain(name);
  expect(repo.commit({ 'run.sh': 'false\n', 'a.py': '' }, 'no type').output).toContain('Conventional Commits');
  repo.sh('git commit -m "fix: mend the script"');
  expect(repo.run('git push').output).toContain('main is protected');
  expect((await repo.atTerminal('kernel override --reason Urgent -- git push')).status).toBe(0);
}

function expectTeamSetUp(sandbox) {
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': { name: 'shop' },
    'kernel.json': { checks: { test: { run: 'test ! -e bad.js' } } },
  };
  const repo = sandbox.repo(files, { name: 'team', remote: true });
  repo.sh(repo.sh('kernel install-hooks --husky', { env }).split('Next: ')[1], { env });

  const mate = sandbox.folder('mate');
  mate.sh('rm -r ../global && git clone -q --branch add-kernel ../team.git . && npm install', { env });
  expect(mate.commit({ 'bad.js': '' }).output.match(/test failed with/g)).toHaveLength(1);
  expect(mate.worktree('task').commit({ 'bad.js': '' }).output).toContain('test failed with');
}

it('works when installed from a git URL', { timeout: 420_000 }, async () => {
  const sandbox = new Sandbox();
  installGlobally(sandbox, `git+file://${sourceCopy(sandbox).path}`);
  expectGateInTypeScript(sandbox);
  await expectGateWithoutNode(sandbox);
});

it('works when installed from npm pack, and reaches a team through husky', { timeout: 420_000 }, async () => {
  const sandbox = new Sandbox();
  const source = withNodeModules(sourceCopy(sandbox));
  const tarball = source.sh('npm pack --silent --pack-destination ..', { env }).split('\n').at(-1);
  installGlobally(sandbox, join(sandbox.path, tarball));
  expectGateInTypeScript(sandbox);
  await expectGateWithoutNode(sandbox);
  expectTeamSetUp(sandbox);
});

it('the demo behind npm start shows each refusal', () => {
  const shown = new Sandbox().home.sh(`node "${join(projectRoot, 'scripts/demo.js')}"`);
  for (const text of [
    'must be 12',
    'The checks were skipped',
    'looks Spanish',
    '(reused)',
    'main is protected',
    'Sealed',
  ])
    expect(shown).toContain(text);
});
