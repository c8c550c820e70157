import { describe, expect, it } from 'vitest';
import { needs } from '../support/programs.js';
import { checkouts, counted, gatedRepo, Sandbox } from '../support/sandbox.js';
import { npmEnv, withNodeModules } from '../support/tools.js';

const config = { checks: { check: counted('kernel', 'test ! -e bad.js') } };
const hookState = (repo) =>
  repo.sh('cat .git/config; ls -d .git/hooks*; ls -l .git/hooks | cut -c1-10; cd .git/hooks && cksum *');

function installedOver(setUp, files, linked) {
  const main = new Sandbox().repo({ 'kernel.json': config, ...files }, { remote: true });
  main.sh(setUp);
  const before = hookState(main);
  main.sh('kernel install-hooks');
  const repo = linked ? main.worktree('work') : main;
  if (!linked) main.sh('git switch -qc work');
  main.sandbox.takeRuns();
  const expectUndone = () => {
    main.sh('kernel uninstall-hooks');
    expect(hookState(main)).toBe(before);
  };
  return { main, repo, expectUndone, runs: () => main.sandbox.takeRuns() };
}

const huskyFiles = {
  '.gitignore': 'node_modules\n',
  'package.json': { name: 'shop', scripts: { prepare: 'husky' }, devDependencies: { husky: '^9' } },
  '.husky/pre-commit': 'echo script >> "$RUNS"\nnpx lint-staged\n',
  '.husky/commit-msg': 'npx --no -- commitlint --edit "$1"\n',
  '.lintstagedrc.json': { '*.js': ['prettier --write', 'sh -c "echo lint-staged >> $RUNS"'] },
  'commitlint.config.cjs': `require('fs').appendFileSync(process.env.RUNS, 'commitlint\\n');
module.exports = { extends: ['@commitlint/config-conventional'], rules: { 'type-enum': [2, 'always', ['chore', 'ours']] } };\n`,
};

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('hand-written hooks keep their name, neighbours, arguments and stdin, and come back exactly', () => {
    const script =
      '#!/bin/sh\n. "$(dirname "$0")/shared.sh"\necho "$WORD $(basename "$0") $# $(cut -d" " -f3)" >> "$RUNS"\ntest ! -e veto\n';
    const setUp = `chmod +x hook.sh && echo WORD=mine > .git/hooks/shared.sh && ln -s ../../hook.sh .git/hooks/pre-push &&
      for hook in pre-commit prepare-commit-msg commit-msg; do cp hook.sh .git/hooks/$hook; done; git config core.fileMode false`;
    const { main, repo, runs, expectUndone } = installedOver(setUp, { 'hook.sh': script }, linked);
    main.sh('kernel install-hooks');

    repo.commit({ 'a.js': '' });
    repo.sh('git push origin work');
    expect(runs()).toEqual([
      'mine pre-commit 0 ',
      'kernel',
      'mine prepare-commit-msg 2 ',
      'mine commit-msg 1 ',
      'mine pre-push 2 refs/heads/work',
    ]);
    expect(repo.commit({ veto: '' }).status).toBe(1);
    expectUndone();
  });

  needs('lefthook')('lefthook keeps running, and does not take the hooks back when its config changes', () => {
    const lefthook = (word) =>
      `pre-commit:\n  commands:\n    say:\n      run: echo ${word} >> "$RUNS"\npost-commit:\n  commands:\n    rest:\n      run: "true"\n`;
    const { main, repo, runs } = installedOver('lefthook install', { 'lefthook.yml': lefthook('one') }, linked);
    repo.commit({ 'a.js': '' });
    repo.commit({ 'lefthook.yml': lefthook('two') });
    repo.commit({ 'b.js': '' });
    expect(runs()).toEqual(['one', 'kernel', 'two', 'kernel', 'two', 'kernel']);

    main.sh('lefthook install --force');
    expect(repo.commit({ 'bad.js': '' }).output).toContain('kernel doctor --fix');
    repo.sh('kernel doctor --fix && git rm -qf bad.js');
    runs();
    repo.commit({ 'c.js': '' });
    expect(runs().filter((run) => run === 'kernel')).toHaveLength(1);
  });

  needs('pre-commit')('the pre-commit framework keeps running', () => {
    const hook = {
      id: 'say',
      name: 'say',
      language: 'system',
      entry: 'sh -c \'echo framework >> "$RUNS"\'',
      require_serial: true,
    };
    const files = { '.pre-commit-config.yaml': { repos: [{ repo: 'local', hooks: [hook] }] } };
    const { repo, runs, expectUndone } = installedOver('pre-commit install', files, linked);
    repo.commit({ 'a.js': '' });
    expect(runs()).toEqual(['framework', 'kernel']);
    expectUndone();
  });

  needs('git-lfs').each(['before', 'after'])('Git LFS, set up %s kernel, still uploads its files', (when) => {
    const attributes = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' };
    const setUp = when === 'before' ? 'git lfs install --local' : 'git lfs install --local --skip-repo';
    const { repo, runs } = installedOver(setUp, attributes, linked);
    repo.write({ 'film.bin': 'frames\n' }).sh('git add -A');
    repo.write({ 'untracked.js': '' }).sh('git commit -m "Add the film" && git push origin work');
    expect([runs(), repo.sh('cat ../repo.git/lfs/objects/*/*/*')]).toEqual([['kernel'], 'frames']);
  });

  it('husky, lint-staged and commitlint each still run once, under HUSKY=0 and after husky runs again', () => {
    const main = withNodeModules(new Sandbox().repo(huskyFiles, { remote: true }));
    main.sh('node_modules/.bin/husky');
    const before = hookState(main);
    main.write({ 'kernel.json': config }).sh('kernel install-hooks && node_modules/.bin/husky');
    expect(main.sh('git status --short')).toBe('?? kernel.json');
    const repo = linked ? withNodeModules(main.worktree('work')) : main;

    repo.write({ 'a.js': 'a( 1 )' }).sh('git add -A && HUSKY=0 git commit -m "ours: add it"');

    expect([main.sandbox.takeRuns(), repo.sh('git show HEAD:a.js')]).toEqual([
      ['script', 'lint-staged', 'kernel', 'commitlint'],
      'a(1);',
    ]);
    main.sh('kernel uninstall-hooks');
    expect(hookState(main)).toBe(before);
  });
});

it.each([
  { when: 'in a fresh clone', files: huskyFiles },
  { when: 'in a project that takes it up later', files: { '.gitignore': 'node_modules\n' } },
])('the hooks hold when husky first runs after them, $when', ({ files }) => {
  const repo = new Sandbox().repo({ ...files, 'kernel.json': config });
  repo.sh('kernel install-hooks');
  withNodeModules(repo).sh('node_modules/.bin/husky');
  expect(repo.commit({ '.husky/pre-commit': 'echo script >> "$RUNS"\n', 'bad.js': '' }).status).toBe(1);
  expect(repo.sandbox.takeRuns()).toEqual(['script', 'kernel']);
});

needs(
  'lefthook',
  'pre-commit',
  'git-lfs',
)('other installers work after kernel, and no commit slips by meanwhile', () => {
  const say = { id: 'say', name: 'say', language: 'system', entry: 'sh -c \'echo framework >> "$RUNS"\'' };
  const files = {
    '.pre-commit-config.yaml': { repos: [{ repo: 'local', hooks: [{ ...say, require_serial: true }] }] },
    'lefthook.yml': 'pre-commit:\n  commands:\n    say:\n      run: echo lefthook >> "$RUNS"\n',
  };
  const { repo, runs } = installedOver('true', files, false);
  for (const installer of ['lefthook install', 'git lfs install --local --force']) {
    repo.sh(installer);
    expect(repo.commit({ 'a.js': '' }).output, installer).toContain('Next: kernel doctor --fix');
    repo.sh('kernel doctor --fix');
  }
  const advice = () => repo.run('kernel doctor --json').json.diagnoses.find(({ next }) => next?.includes('pre-commit'));
  repo.sh(advice().next);
  runs();
  expect(repo.commit({ 'b.js': '' }).status).toBe(0);
  expect([runs(), advice()]).toEqual([['framework', 'lefthook', 'kernel'], undefined]);
});

it('a chained lint-staged, however it is called, works on a copy and hides no unstaged edit', () => {
  const program = (first, last) => `${first}\n${'middle();\n'.repeat(8)}${last}\n`;
  const watch =
    'echo "$(git -C "$REAL" stash list | grep -c .) $(tail -1 "$REAL/web/a.js")" >> "$RUNS"; ! grep BAD "$@"';
  const repo = withNodeModules(
    new Sandbox().repo({
      ...huskyFiles,
      'kernel.json': {},
      '.husky/commit-msg': '',
      '.husky/pre-commit': 'cd web\nnpm run staged && git show :web/a.js | head -1 >> "$RUNS"\n',
      'web/package.json': { scripts: { staged: 'lint-staged --config staged.json' } },
      'web/staged.json': { '*.js': ['prettier --write', 'sh watch.sh'] },
      'web/watch.sh': watch,
      'web/a.js': program('a();', 'z();'),
    }),
  );
  repo.sh('node_modules/.bin/husky && kernel install-hooks');
  const commit = (first) => {
    repo.write({ 'web/a.js': program(first, 'z();') }).sh('git add -A');
    repo.write({ 'web/a.js': program(first, 'z( 2 )') });
    return repo.run('git commit -m "Change the call"', { env: { REAL: repo.path } });
  };
  expect(commit('BAD( 1 )').output).toContain('lint-staged failed');
  expect(commit('a( 1 )').status).toBe(0);
  expect(repo.sandbox.takeRuns()).toEqual(['0 z( 2 )', '0 z( 2 )', 'a(1);']);
  expect([repo.sh('git show HEAD:web/a.js'), repo.read('web/a.js')]).toEqual([
    program('a(1);', 'z();').trim(),
    program('a(1);', 'z( 2 )'),
  ]);
});

it('--husky takes over the lint-staged and commitlint lines, whose configs work unchanged', () => {
  const repo = withNodeModules(
    new Sandbox().repo({ ...huskyFiles, 'b.js': `b();\n${'middle();\n'.repeat(8)}z();\n` }, { remote: true }),
  );
  repo.sh('node_modules/.bin/husky && kernel install-hooks --husky --package 1.2.3', { env: npmEnv() });
  const status = repo.sh('git status --short');
  repo.sh('kernel install-hooks --husky');
  expect(repo.sh('git status --short')).toBe(status);
  expect(status.split('\n').map((line) => line.trim().split(/ +/)[1])).toEqual([
    '.husky/commit-msg',
    '.husky/pre-commit',
    'package.json',
    '.husky/pre-push',
    'kernel.json',
  ]);
  expect(repo.read('.husky/pre-commit')).toBe(
    'echo script >> "$RUNS"\n[ -n "$KERNEL_HOOK" ] || kernel hook pre-commit "$@"\n',
  );
  expect(JSON.parse(repo.read('package.json'))).toMatchObject({
    scripts: { prepare: 'husky && kernel install-hooks --prepare' },
    devDependencies: { 'kernel-gate': '1.2.3' },
  });

  repo.write({ 'b.js': repo.read('b.js').replace('b();', 'b( 1 )') }).sh('git switch -qc work && git add -A');
  repo.write({ 'b.js': repo.read('b.js').replace('z();', 'z( 2 )') });
  expect(repo.run('git commit -m "feat: not one of our types"').output).toContain('type must be one of');
  expect(repo.sandbox.takeRuns()).toEqual(['script', 'lint-staged', 'commitlint']);
  repo.sh('git commit -m "ours: change the call" && git push origin work');

  expect(repo.sandbox.takeRuns()).not.toContain('lint-staged');
  expect(repo.sh('git show HEAD:b.js')).toMatch(/^b\(1\);[\s\S]*z\(\);$/);
  expect(repo.read('b.js')).toMatch(/^b\(1\);[\s\S]*z\( 2 \)\n$/);
  expect(repo.sh('git stash list')).toBe('');

  repo.sh('git checkout -q b.js');
  repo.commitUnchecked({ 'c.js': 'c( 1 )' });
  expect(repo.run('git push origin work').output).toContain('lint-staged would rewrite c.js');
});

it('--husky leaves a line that runs in another folder where it is', () => {
  const script = 'cd web\nnpx lint-staged\n';
  const repo = new Sandbox().repo({ ...huskyFiles, '.husky/pre-commit': script, 'kernel.json': {} });
  repo.sh('kernel install-hooks --husky --package 1.2.3');
  expect(repo.read('.husky/pre-commit')).toContain(script);
  expect(JSON.parse(repo.read('kernel.json'))).toEqual({ commits: { commitlint: true } });
});

it('a script in the style of husky 8 runs in a new worktree, which lacks its helper', () => {
  const script = '#!/bin/sh\n. "$(dirname -- "$0")/_/husky.sh"\necho husky >> "$RUNS"\ngrep -q Add "$1"\n';
  const main = new Sandbox().repo({ 'kernel.json': config, '.husky/commit-msg': script });
  main.write({ '.husky/_/husky.sh': '' }).sh('git config core.hooksPath .husky && kernel install-hooks');
  const linked = main.worktree('work');
  expect(linked.commit({ 'a.js': '' }, 'Drop it').status).toBe(1);
  expect(linked.commit({}, 'Add it').status).toBe(0);
  expect(main.sandbox.takeRuns()).toEqual(['kernel', 'husky', 'husky']);
});

it('lines that were appended to a shim run once doctor has seen them, and outlive the hooks', () => {
  const repo = gatedRepo({ checks: { check: counted('kernel') } });
  repo.sh(`echo 'echo appended >> "$RUNS"' >> .git/hooks/pre-commit`);
  expect(repo.run('kernel doctor').stdout).toContain('lines were added');
  repo.sh('kernel doctor --fix');
  repo.commit({ 'a.js': '' });
  expect(repo.sandbox.takeRuns()).toEqual(['appended', 'kernel']);
  repo.sh(`echo 'echo later >> "$RUNS"' >> .git/hooks/commit-msg && kernel uninstall-hooks`);
  repo.commit({ 'b.js': '' });
  expect(repo.sandbox.takeRuns()).toEqual(['appended', 'later']);
});
