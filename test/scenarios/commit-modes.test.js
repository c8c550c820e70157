import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkouts, counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const noBad = counted('check', '! grep -rq BAD src');
const listFiles = { run: 'printf "%s\\n" {files} >> "$RUNS"' };

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('commit -a and commit PATH are judged on what they take', () => {
    const repo = gatedRepo({ checks: { check: noBad } }, { 'src/a.js': 'old\n', 'src/b.js': 'old\n' }, { linked });
    repo.write({ 'src/a.js': 'good\n', 'src/b.js': 'BAD\n' });
    expect(repo.run('git commit -am "Change both"').status).toBe(1);
    expect(repo.run('git add src/a.js && git commit src/b.js -m "Change one"').status).toBe(1);
    expect(repo.at('src').run('git add b.js && git commit a.js -m "Change the other"').status).toBe(0);
    expect(repo.sh('git status --short')).toBe('M  src/b.js');
  });

  it('amending and empty commits run no check, and their message is still judged', () => {
    const repo = gatedRepo({ commits: { conventional: true }, checks: { check: noBad } }, {}, { linked });
    for (const flag of ['--allow-empty', '--amend --allow-empty']) {
      expect(repo.run(`git commit ${flag} -m "no type here"`).status).toBe(1);
      repo.sh(`git commit ${flag} -m "chore: say it properly"`);
    }
    expect(repo.sandbox.takeRuns()).toEqual([]);
  });

  it("a check gets none of git's local variables, so its own git init harms nothing", () => {
    const run =
      'env | cut -d= -f1 | grep -Fx "$(git rev-parse --local-env-vars)"; [ $? = 1 ] && git init -q --bare "$RUNS.git"';
    const repo = gatedRepo({ checks: { check: { run } } }, { 'a.js': '' }, { linked });
    repo.write({ 'a.js': 'new\n' }).sh('git -c some.setting=1 commit -am "Change it"');
    expect(repo.sh('git config core.bare')).toBe('false');
  });

  it('deletions, both sides of a rename and a change of type select checks; only existing files are passed', () => {
    const checks = { old: counted('old', 'true', { files: ['old/**'] }), listFiles };
    const repo = gatedRepo({ checks }, { 'old/a.js': 'a\n', 'old/b.js': 'b\n', 'old/c.js': 'c\n' }, { linked });
    const runsOf = (command) => {
      repo.sh(`${command} && git commit -m "Change the files"`);
      return repo.sandbox.takeRuns().sort();
    };
    expect(runsOf('git rm old/a.js')).toEqual(['old']);
    expect(runsOf('git mv old/b.js b.js')).toEqual(['b.js', 'old']);
    expect(runsOf('ln -sf ../b.js old/c.js && git add -A')).toEqual(['old']);
  });

  it.each([
    ['merge side', 'MERGE_HEAD'],
    ['cherry-pick side', 'CHERRY_PICK_HEAD'],
    ['rebase side', 'REBASE_HEAD'],
  ])('a red check in the middle of git %s keeps %s', (operation, head) => {
    const repo = gatedRepo({ checks: { check: noBad } }, { 'src/a.js': 'old\n' }, { linked });
    repo.sh('git switch -qc side');
    const side = repo.commitUnchecked({ 'src/a.js': 'side\n' });
    repo.sh('git switch -q work');
    const work = repo.commitUnchecked({ 'src/a.js': 'work\n' });
    expect(repo.run(`git ${operation}`).output).toContain('CONFLICT');

    expect(repo.commit({ 'src/a.js': 'BAD\n' }).output).toContain('check failed');

    expect(repo.sh(`git rev-parse ${head}`)).toBe(head === 'REBASE_HEAD' ? work : side);
    repo.write({ 'src/a.js': 'both\n' }).sh(`git add -A && GIT_EDITOR=true git ${operation.split(' ')[0]} --continue`);
    expect(repo.sh('git show HEAD:src/a.js')).toBe('both');
  });

  it('merging main lints only the paths that differ from every parent, at the commit and at the push', () => {
    const repo = gatedRepo({ checks: { listFiles } }, { 'both.js': 'old\n' }, { linked });
    repo.sh('git switch -q --detach main');
    repo.commitUnchecked({ 'both.js': 'main\n', 'theirs.js': 'x\n' });
    repo.sh('git push --no-verify -q origin HEAD:main && git switch -q work');
    repo.commitUnchecked({ 'both.js': 'work\n', 'ours.js': 'x\n' });
    repo.run('git merge origin/main');

    expect(repo.commit({ 'both.js': 'merged\n' }).status).toBe(0);
    expect(repo.sandbox.takeRuns()).toEqual(['both.js']);
    repo.sh('git push origin work');
    expect(repo.sandbox.takeRuns()).toEqual(['both.js', 'ours.js']);
  });

  it('a rebase of 50 commits runs no check, and the push judges the result', () => {
    const repo = gatedRepo({ checks: { check: counted('check') } }, {}, { linked });
    repo.sh(
      'for n in $(seq 50); do echo $n > $n.js; git add .; git -c core.hooksPath=/dev/null commit -qm "Add $n"; done',
    );
    repo.sh('git rebase --force-rebase main');
    expect(repo.sandbox.takeRuns()).toEqual([]);
    repo.sh('git push origin work');
    expect(repo.sandbox.takeRuns()).toEqual(['check']);
  });

  it('a submodule bump selects checks, is never an argument, and is there in the scratch checkout', () => {
    const checks = { listFiles, reads: { run: 'cat lib/version >> "$RUNS"' } };
    const repo = gatedRepo({ checks }, {}, { linked });
    const lib = repo.sandbox.repo({ version: 'one\n' }, { name: 'lib' });
    repo.sh(
      `git config submodule.recurse true && git -c protocol.file.allow=always submodule add -q "${lib.path}" lib`,
    );
    repo.commitUnchecked({});
    repo.at('lib').commitUnchecked({ version: 'two\n' });
    repo.sh('git add lib');

    repo.write({ 'untracked.js': '', 'lib/version': 'edited\n' }).sh('git commit -m "Bump the library"');

    expect(repo.sandbox.takeRuns()).toEqual(['two']);
    expect(repo.read('lib/version')).toBe('edited\n');
  });

  it('uncommitted edits in a submodule do not count for a check', () => {
    const repo = gatedRepo({ checks: { reads: { run: 'cat lib/version >> "$RUNS"' } } }, {}, { linked });
    const lib = repo.sandbox.repo({ version: 'one\n' }, { name: 'lib' });
    repo.sh(`git -c protocol.file.allow=always submodule add -q "${lib.path}" lib`);
    repo.write({ 'lib/version': 'edited\n' }).sh('git commit -m "Add the library"');
    expect(repo.sandbox.takeRuns()).toEqual(['one']);
  });

  it('in a sparse checkout an absent file is not a deleted one', () => {
    const checks = { listFiles, whole: { run: 'test -f far/b.js' } };
    const repo = gatedRepo({ checks }, { 'near/a.js': '', 'far/b.js': '' }, { linked });
    repo.sh('git sparse-checkout set near');
    expect(repo.write({ 'near/a.js': 'new\n' }).sh('kernel classify --json')).not.toContain('far/b.js');
    repo.sh('git commit -am "Change it"');
    expect([repo.sandbox.takeRuns(), repo.has('far')]).toEqual([['near/a.js'], false]);
  });

  it.each(['--object-format=sha256', 'shallow'])('works from the first commit in a repository that is %s', (kind) => {
    const sandbox = new Sandbox();
    const main = sandbox.folder('repo');
    if (kind === 'shallow') {
      sandbox.repo({}, { name: 'source' }).commitUnchecked({ 'src/old.js': '' });
      main.sh(`git clone -q --depth 1 "file://${sandbox.path}/source" .`);
    } else {
      main.sh(`git init -q ${kind}`);
    }
    main.write({ 'kernel.json': { checks: { check: noBad } } }).sh('kernel install-hooks');
    expect(main.commit({ 'src/a.js': 'BAD\n' }).status).toBe(1);
    expect(main.commit({ 'src/a.js': 'good\n' }).status).toBe(0);

    const repo = linked ? main.worktree('work') : main;
    repo.write({ 'src/a.js': 'BAD\n' }).sh('git add -A');
    expect(repo.write({ 'src/a.js': 'good\n' }).run('git commit -m "Change it"').output).toContain('check failed');
  });

  it("the user's git settings and locale change no result", () => {
    const repo = gatedRepo({ checks: { listFiles } }, {}, { linked });
    const settings = [
      'color.ui always',
      'diff.noprefix true',
      'diff.external false',
      'core.quotePath true',
      'diff.renames copies',
    ];
    repo.sh(
      [...settings, 'status.showUntrackedFiles no', 'log.showSignature true']
        .map((one) => `git config ${one}`)
        .join(' && '),
    );
    const env = { LANG: 'de_DE.UTF-8', LANGUAGE: 'de', GIT_DIFF_OPTS: '-u9' };

    repo.write({ 'año.js': `${'<'.repeat(7)} HEAD\na\n${'='.repeat(7)}\nb\n${'>'.repeat(7)} side\n` });
    expect(repo.run('git add -A && git commit -m "Add it"', { env }).output).toContain('año.js:1');
    repo.write({ 'año.js': 'a\n' }).sh('git add -A && git commit -m "Add it" && git push origin work', { env });
    expect(repo.sandbox.takeRuns()).toEqual(['año.js', 'año.js']);
  });

  it('each awkward name reaches the tool as one harmless argument', () => {
    const check = { run: 'printf "%s\\0" "{files}" >> "$RUNS.args"', files: ['**/*.js'] };
    const repo = gatedRepo({ checks: { check } }, {}, { linked });
    const names = [
      'a b.js',
      'é.js',
      '$(touch hacked).js',
      '[slug]/(a).js',
      'line\nbreak.js',
      '-rf.js',
      'it\'s "*".js',
      ':(top).js',
    ];
    repo.commit(Object.fromEntries(names.map((name) => [name, 'x\n'])));

    const passed = readFileSync(`${repo.sandbox.env.RUNS}.args`, 'utf8').split('\0').filter(Boolean);
    expect(passed.sort()).toEqual(names.map((name) => (/^[-:]/.test(name) ? `./${name}` : name)).sort());
    expect(repo.has('hacked')).toBe(false);
  });

  it('20,000 staged files reach the tool in several calls', () => {
    const repo = gatedRepo({ checks: { check: { run: 'set -- {files}; echo $# >> "$RUNS"' } } }, {}, { linked });
    repo.sh(
      'mkdir many && seq -f "many/a-file-with-the-number-%g.js" 20000 | xargs touch && git add -A && git commit -qm "Add many"',
    );
    const counts = repo.sandbox.takeRuns().map(Number);
    expect(counts.length).toBeGreaterThan(1);
    expect(counts.reduce((sum, count) => sum + count)).toBe(20_000);
  });
});
