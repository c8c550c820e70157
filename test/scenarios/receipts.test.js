import { expect, it } from 'vitest';
import { counted, gatedRepo } from '../support/sandbox.js';

const checks = { types: counted('types'), test: counted('test'), build: counted('build', 'true', { stage: 'push' }) };

function runsOf(repo, command) {
  repo.sh(command);
  return repo.sandbox.takeRuns().sort();
}

it.each([
  ['staged', 'git add -A && kernel ship run'],
  ['in the working tree', 'kernel ship run && git add -A'],
])('ship run, commit, reword and push run each check once, with the change %s', (_, start) => {
  const repo = gatedRepo({ commits: { conventional: true }, checks });
  expect(runsOf(repo.write({ 'a.js': '' }), start)).toEqual(['build', 'test', 'types']);
  expect(repo.run('git commit -m "no type"').status).toBe(1);
  const rest = 'git commit -m "feat: add it" && git commit --amend -m "feat: add the file" && git push origin work';
  expect(runsOf(repo, `${rest} && kernel ship run`)).toEqual([]);
  expect(runsOf(repo, 'kernel ship run test --fresh')).toEqual(['test']);
});

it('a pass holds over docs changes and in every worktree, and not over other content', () => {
  const prose = counted('prose', 'true', { files: ['*.md'] });
  const repo = gatedRepo({ checks: { test: counted('test'), prose } });
  expect(runsOf(repo.write({ 'a.js': '1' }), 'git add -A && git commit -m "Add it"')).toEqual(['test']);
  expect(runsOf(repo.write({ 'README.md': 'More\n' }), 'git commit -am "Say more" && git push origin work')).toEqual([
    'prose',
  ]);

  const other = repo.worktree('other');
  expect(runsOf(other, 'kernel ship run')).toEqual([]);
  expect(runsOf(other.write({ 'src/prompt.md': 'Be brief.\n' }), 'kernel ship run')).toEqual(['prose', 'test']);
});

it('with inputs, only a change to them voids a pass, after a rebase too', () => {
  const repo = gatedRepo({ checks: { api: counted('api', 'true', { inputs: ['api/**'] }), all: counted('all') } });
  repo.commit({ 'api/a.js': '1' });
  repo.sh('git switch -q --detach main');
  repo.commitUnchecked({ 'web/b.js': '' });
  repo.sh('git push -q --no-verify origin HEAD:main && git rebase origin/main work');
  repo.sandbox.takeRuns();
  expect(runsOf(repo, 'git push origin work')).toEqual(['all']);
  expect(runsOf(repo.write({ 'api/a.js': '2' }), 'git commit -am "Change it"')).toEqual(['all', 'api']);
});

it('a failure, cache: false, another install and files that the pass did not cover all run again', () => {
  const repo = gatedRepo(
    {
      checks: {
        flaky: counted('flaky', 'test -e "$RUNS.ok"'),
        always: counted('always', 'true', { cache: false }),
        lint: counted('lint', 'true {files}'),
      },
    },
    { '.gitignore': 'node_modules\n' },
  );
  repo.commitUnchecked({ 'earlier.js': '' });
  expect(repo.commit({ 'a.js': '' }).status).toBe(1);
  repo.sandbox.takeRuns();

  expect(runsOf(repo, 'touch "$RUNS.ok" && git commit -m "Add it"')).toEqual(['always', 'flaky']);
  expect(runsOf(repo, 'kernel ship run')).toEqual(['always', 'lint']);
  expect(runsOf(repo.write({ 'node_modules/.package-lock.json': {} }), 'kernel ship run')).toEqual([
    'always',
    'flaky',
    'lint',
  ]);

  expect(repo.run('rm "$RUNS.ok" && kernel ship run flaky --fresh').status).toBe(1);
  expect(repo.run('git push origin work').output).toContain('flaky failed');
});

it('a needed check runs again only where its output is gone or from other content', () => {
  const build = counted('build', 'mkdir -p dist && cp a.js dist');
  const smoke = counted('smoke', 'cmp a.js dist/a.js', { needs: ['build'], cache: false });
  const repo = gatedRepo({ checks: { smoke, build } }, { '.gitignore': 'dist\n' });
  repo.commit({ 'a.js': '1' });
  expect(repo.sandbox.takeRuns()).toEqual(['build', 'smoke']);

  expect(runsOf(repo, 'kernel ship run')).toEqual(['smoke']);
  expect(runsOf(repo.write({ 'dist/a.js': 'stale' }), 'kernel ship run')).toEqual(['build', 'smoke']);
  expect(runsOf(repo.write({ 'a.js': 'on disk' }), 'git push origin work')).toEqual(['build', 'smoke']);
});

it('still works once git has collected the tree of an earlier receipt', () => {
  const repo = gatedRepo({ checks: { test: counted('test') } });
  for (const content of ['1', '2']) repo.write({ 'a.js': content }).sh('kernel ship run');
  repo.commit({ 'a.js': '3' });
  repo.sh('git gc -q --prune=now');
  repo.sandbox.takeRuns();
  expect(runsOf(repo.write({ 'README.md': 'More\n' }), 'kernel ship run')).toEqual([]);
});
