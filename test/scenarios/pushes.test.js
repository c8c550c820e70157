import { describe, expect, it } from 'vitest';
import { checkouts, counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const config = {
  commits: { language: 'en', conventional: true },
  checks: { check: counted('check', '! grep -rq BAD src') },
};
const token = ['ghp', 'x7Kq2Lm9Rt4Vb8Nc1Zs6Wd3Yh5Jf0PgAe2Ui'].join('_');

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('every way to move or delete a protected branch is refused', () => {
    const repo = gatedRepo(config, {}, { linked });
    const main = repo.sh('git rev-parse main');
    repo.commit({ 'src/a.js': 'good\n' });
    repo.sh('git update-ref refs/heads/main work');

    for (const args of [
      'HEAD:main',
      '+work:main',
      ':main',
      '--all',
      '--mirror',
      'work main',
      'work:master',
      'HEAD:refs/heads/main',
    ]) {
      expect(repo.run(`git push origin ${args}`).output, args).toMatch(/push refused\n {2}ma\w+ is protected/);
    }
    expect(repo.sh('git ls-remote --heads origin')).toBe(`${main}\trefs/heads/main`);
    expect(repo.run('git push origin main').output).toContain(
      'Next: git switch -c <new-branch> main && git push -u origin HEAD',
    );
    expect(repo.run('git push origin HEAD:main').output).toContain('Next: git push -u origin work');
  });

  it('tags, names that only contain main, and the first push to an empty remote are allowed', () => {
    const repo = gatedRepo(config, {}, { linked });
    repo.sh(
      'git tag -am "Version one" v1 main && git tag blob main:README.md && git push origin v1 blob main:refs/tags/main',
    );
    repo.sh('git push origin work:backmerge-main work:refs/heads/feature/main');
    repo.sh('git init -q --bare ../empty.git && git push ../empty.git main');
    expect(repo.sandbox.takeRuns()).toEqual([]);
  });

  it('the pushed commit is judged, not the disk or the branch that is checked out', () => {
    const repo = gatedRepo(config, {}, { linked });
    repo.commitUnchecked({ 'src/a.js': 'BAD\n' });
    expect(repo.write({ 'src/a.js': 'good\n' }).run('git push origin work').output).toContain('check failed');
    expect(repo.run('git add -A && git push origin work').output).toContain('check failed');

    repo.sh('git switch -qc other');
    repo.commit({});
    expect(repo.run('git push origin work').output).toContain('check failed');
    repo.sh('git switch -q work && git push origin other');
    expect(repo.read('src/a.js')).toBe('BAD\n');
  });

  it('a secret is found in any new commit, even when a later one removes it', () => {
    const repo = gatedRepo(config, {}, { linked });
    const leaking = repo.commitUnchecked({ 'src/a.js': `const token = '${token}';\n` });
    repo.commitUnchecked({ 'src/a.js': 'clean\n' });
    const { status, output } = repo.run('git push origin work');
    expect([status, output.includes(token)]).toEqual([1, false]);
    expect(output).toContain(`${leaking.slice(0, 8)} src/a.js:1`);
  });

  it('deleting a branch and pushing nothing run no check', () => {
    const repo = gatedRepo(config, {}, { linked });
    repo.commitUnchecked({ 'src/a.js': 'BAD\n' });
    repo.sh('git push --no-verify origin work && git push origin work && git push origin --delete work');
    expect(repo.sandbox.takeRuns()).toEqual([]);
  });

  it("judges the commits that are new to the remote, and never others' old messages", () => {
    const repo = gatedRepo(config, {}, { linked });
    const mate = repo.sandbox.folder('mate');
    mate.sh('git clone -q ../repo.git . && git config user.email mate@example.com');
    mate.commitUnchecked({ 'theirs.js': '' }, 'sloppy words on main');
    mate.sh('git push -q origin main');

    repo.commit({ 'src/a.js': 'good\n' });
    repo.sh('git push origin work && git fetch -q && git rebase -q origin/main && git update-ref -d refs/heads/main');
    repo.sh('git push --force origin work');

    mate.commitUnchecked({ 'more.js': '' }, 'a tip that nobody fetched');
    mate.sh('git push -qf origin HEAD:work');
    repo.commit({ 'src/a.js': 'better\n' });
    repo.sh('git push --force origin work');

    mate.commitUnchecked({ 'upstream.js': '' }, 'sloppy words upstream');
    mate.sh('git switch -qc theirs');
    mate.commitUnchecked({ 'branch.js': '' }, 'sloppy words on a branch');
    repo.sh(
      'git remote add upstream ../mate && git fetch -q upstream && git merge -q --no-edit upstream/theirs && git push origin work',
    );

    const sloppy = repo.commitUnchecked({ 'src/b.js': '' }, 'my own sloppy words');
    repo.commit({ 'src/c.js': '' });
    repo.sh('git push -q --no-verify upstream work');
    const { output } = repo.run('git push origin work');
    expect(output).toContain('1 commit message must be reworded');
    expect(output).toContain(`git rebase -i ${sloppy.slice(0, 8)}~`);
  });

  it('a branch with no common ancestor is judged whole', () => {
    const repo = gatedRepo(config, {}, { linked });
    repo.sh('git switch -q --orphan pages');
    repo.commitUnchecked({ 'src/a.js': 'BAD\n' });
    expect(repo.run('git push origin pages').output).toContain('check failed');
    repo.commit({ 'src/a.js': 'good\n' });
    repo.sh('git push origin pages');
  });

  it('after a push whose connection died, the next one runs nothing again', () => {
    const repo = gatedRepo({ checks: { slow: counted('slow', 'true', { stage: 'push' }) } }, {}, { linked });
    repo.commit({ 'src/a.js': '' });
    expect(repo.sandbox.takeRuns()).toEqual([]);
    repo.sandbox.folder('repo.git').write({ 'hooks/pre-receive': '#!/bin/sh\nkill -9 $PPID\n' }, { mode: 0o755 });
    expect(repo.run('git push origin work').status).not.toBe(0);
    repo.sh('rm ../repo.git/hooks/pre-receive && git push origin work');
    expect(repo.sandbox.takeRuns()).toEqual(['slow']);
  });
});

it("protects the remote's own default branch, or else the branches that kernel.json names", () => {
  const sandbox = new Sandbox();
  sandbox
    .repo({}, { name: 'source' })
    .sh('git branch -m stable && git switch -q --detach && git clone -q --bare . ../origin.git');
  sandbox.folder('origin.git').sh('git symbolic-ref HEAD refs/heads/stable');
  const repo = sandbox.folder('repo');
  repo.sh('git clone -q ../origin.git .');
  repo.write({ 'kernel.json': {} }).sh('kernel install-hooks');
  repo.commit({});
  expect(repo.run('git push').output).toContain('stable is protected');

  const own = gatedRepo({ protectedBranches: ['release/*'] });
  own.commit({ 'a.js': '' });
  expect(own.run('git push origin work:release/1').output).toContain('release/1 is protected');
  own.sh('git push origin work:main');
});

it('history from before the hooks does not block the first push', () => {
  const repo = new Sandbox().repo({ 'kernel.json': config });
  repo.commitUnchecked({}, 'old sloppy words');
  repo.sh('kernel install-hooks && git init -q --bare ../new.git && git remote add origin ../new.git');
  repo.commitUnchecked({}, 'new sloppy words');
  expect(repo.run('git push origin main').output).toContain('1 commit message must be reworded');
  repo.sh('git commit --amend --allow-empty -m "chore: say it properly" && git push origin main');
});

it('a first push holds old files to no rule and no linter, but still to their secrets', () => {
  const checks = { lint: { run: '! grep old {files}', files: ['*.js'] } };
  const old = { 'a.js': '// old\n', 'a.test.js': `it.${'only'}("a", () => {});\n` };
  const repo = new Sandbox().repo({ 'kernel.json': { checks, rules: [{ rule: 'no-comments' }] }, ...old });
  repo.sh('kernel install-hooks && git init -q --bare ../new.git && git remote add origin ../new.git');
  repo.commitUnchecked({ 'b.js': '// new\n' });
  expect(repo.run('git push origin main').output).toMatch(/rules found 1 problem\s+b\.js/);
  repo.commit({ 'b.js': 'good();\n' });
  repo.sh('git push origin main');

  const leaky = repo.sandbox.repo({ 'kernel.json': {}, 'a.js': `use('${token}');\n` }, { name: 'leaky' });
  leaky.sh('kernel install-hooks && git init -q --bare ../leaky.git');
  expect(leaky.run('git push ../leaky.git main').output).toContain('diff found 1 problem');
});

it('the advice for rewording acts on the pushed branch, and keeps its merges and what is staged apart', () => {
  const repo = gatedRepo(config, { 'src/a.js': 'good\n' });
  repo.commitUnchecked({ 'b.js': '' }, 'sloppy words');
  expect(repo.run('git push origin work').output).toContain('Next: git commit --amend --only -m');
  repo.sh('git switch -qc side main && git commit -q --allow-empty -m "chore: go aside" && git switch -q work');
  repo.sh('git merge -q --no-edit side && git switch -q main');
  expect(repo.run('git push origin work').output).toContain('git switch work, then: git rebase -i --rebase-merges');
});

it('a clone of one branch does not take it for the default branch', () => {
  const origin = new Sandbox().repo({ 'kernel.json': {} });
  origin.sh('git branch feature');
  const clone = origin.sandbox.folder('clone');
  clone.sh(`git clone -q --depth 1 -b feature "file://${origin.path}" . && kernel install-hooks`);
  clone.commit({ 'a.js': '' });
  clone.sh('git push');
  expect(clone.run('git push origin HEAD:main').output).toContain('main is protected');
});

it('a push from the bare top folder of a set of worktrees is judged too', () => {
  const origin = new Sandbox().repo({ 'kernel.json': config }, { remote: true });
  const top = origin.sandbox.folder('top');
  top.sh(
    `git clone -q --bare "${origin.path}.git" . && git worktree add -qb work ../work && kernel -C ../work install-hooks`,
  );
  const work = origin.sandbox.folder('work');
  work.commitUnchecked({ 'src/a.js': 'BAD\n' });
  expect(top.run('git push origin work').output).toContain('check failed');
  work.commit({ 'src/a.js': 'good\n' });
  top.sh('git push origin work');
});
