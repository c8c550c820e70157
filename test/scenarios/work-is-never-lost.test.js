import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkouts, counted, gatedRepo } from '../support/sandbox.js';
import { during, numberedLines, PAUSE, snapshot, until } from '../support/tools.js';

const noBad = counted('check', '! grep -rq BAD src');

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it.each(['INT', 'TERM', 'KILL'])(
    '%s in the middle of a check changes nothing and leaves nothing running',
    async (signal) => {
      const check = { run: `sleep 600 & echo $! > "$RUNS.child"; ${PAUSE}` };
      const repo = gatedRepo({ checks: { check } }, { 'a.txt': numberedLines(20) }, { linked });
      repo.write({ 'a.txt': numberedLines(20, { 1: 'staged' }) }).sh('git add a.txt');
      repo.write({ 'a.txt': numberedLines(20, { 1: 'staged', 20: 'unstaged' }), 'new.txt': 'untracked\n' });
      const before = snapshot(repo);

      const killed = await during(repo, 'exec git commit -m "Change a line"', async (running) => {
        running.signal(signal);
        await running.done;
        for (const name of ['started', 'child']) {
          const pid = readFileSync(`${repo.sandbox.env.RUNS}.${name}`, 'utf8').trim();
          await until(() => !/^\s*[^Z\s]/.test(repo.run(`ps -o stat= -p ${pid}`).stdout));
        }
      });

      expect(killed.status).not.toBe(0);
      expect(snapshot(repo)).toBe(before);
      repo.sh('git commit -m "Change a line"');
      expect(repo.sh('git show HEAD:a.txt')).toBe(numberedLines(20, { 1: 'staged' }).trim());
      expect(repo.sh('ls "$HOME/.cache/kernel/scratch" | wc -l')).toBe('1');
    },
  );

  it('two worktrees commit their own partly staged content at once', async () => {
    const meet = 'cat a.txt >> "$RUNS"; until [ "$(wc -l < "$RUNS")" -ge 2 ]; do sleep 0.02; done';
    const one = gatedRepo({ checks: { meet: { run: meet } } }, { 'a.txt': 'old\n' }, { linked });
    const two = one.worktree('other');
    const sides = Object.entries({ one, two });
    for (const [name, repo] of sides) {
      repo.write({ 'a.txt': `${name}\n` }).sh('git add a.txt');
      repo.write({ 'a.txt': `${name} on disk\n` });
    }

    await Promise.all(sides.map(([, repo]) => repo.start('git commit -m "Change the file"').done));

    expect(one.sandbox.takeRuns().sort()).toEqual(['one', 'two']);
    for (const [name, repo] of sides) {
      expect([repo.sh('git show HEAD:a.txt'), repo.read('a.txt')]).toEqual([name, `${name} on disk\n`]);
    }
    expect(one.sh('git stash list')).toBe('');
  });

  it.each([
    { staged: 'good', saved: 'BAD', status: 0 },
    { staged: 'BAD', saved: 'good', status: 1 },
  ])(
    'a file saved while a check runs survives and is not what is judged: $staged is staged',
    async ({ staged, saved, status }) => {
      const repo = gatedRepo(
        { checks: { check: { run: `${PAUSE}; ! grep -rq BAD src` } } },
        { 'src/a.js': 'old\n' },
        { linked },
      );
      repo.write({ 'src/a.js': staged }).sh('git add -A');

      const commit = await during(repo, 'git commit -m "Change the file"', () => repo.write({ 'src/a.js': saved }));

      expect(commit.status).toBe(status);
      expect(repo.read('src/a.js')).toBe(saved);
      expect(repo.sh('git show :src/a.js')).toBe(staged);
    },
  );

  it('an edit that is undone again before the check ends earns no pass', () => {
    const flicker = `[ -e "$RUNS.once" ] || { touch "$RUNS.once"; echo fin > src/a.js; grep -q fin src/a.js; echo BAD > src/a.js; exit 0; }`;
    const repo = gatedRepo({ checks: { check: { run: `${flicker}; ! grep -rq BAD src` } } }, {}, { linked });
    expect(repo.commit({ 'src/a.js': 'BAD\n' }).output).toContain('check failed');
  });

  it('content that is staged while the checks run does not get into the commit', async () => {
    const repo = gatedRepo({ checks: { check: { run: PAUSE } } }, {}, { linked });
    repo.write({ 'src/a.js': 'checked\n' }).sh('git add -A');
    const commit = await during(repo, 'git commit -m "Add the file"', () =>
      repo.write({ 'src/b.js': 'unchecked\n' }).sh('git add -A'),
    );

    expect(commit.output).toContain('What is staged changed while the checks ran');
    expect(repo.sh('git status --short')).toBe('A  src/a.js\nA  src/b.js');
  });

  it('judges what is staged, whatever is on disk', () => {
    const repo = gatedRepo({ checks: { check: noBad } }, { 'src/a.js': 'old\n' }, { linked });
    repo.write({ 'src/a.js': 'BAD\n' }).sh('git add -A');
    expect(repo.write({ 'src/a.js': 'good\n' }).run('git commit -m "Change it"').status).toBe(1);

    repo.sh('git add -A');
    expect(repo.write({ 'src/a.js': 'BAD\n' }).run('git commit -m "Change it"').status).toBe(0);
    expect([repo.sh('git show HEAD:src/a.js'), repo.read('src/a.js')]).toEqual(['good', 'BAD\n']);
  });

  it.each(['--assume-unchanged', '--skip-worktree'])('an edit hidden by %s does not make a check pass', (flag) => {
    const repo = gatedRepo({ checks: { check: noBad } }, { 'src/a.js': 'BAD\n' }, { linked });
    repo.write({ 'src/a.js': 'good\n' }).sh(`git update-index ${flag} src/a.js`);
    expect(repo.commit({ 'src/b.js': 'new\n' }).output).toContain('check failed');
  });

  it('staged code that needs an untracked or only announced file fails, as it would in CI', () => {
    const repo = gatedRepo({ checks: { check: { run: 'node a.cjs' } } }, {}, { linked });
    repo.write({ 'a.cjs': "require('./b.cjs');\n", 'b.cjs': '' }).sh('git add a.cjs');
    expect(repo.run('git commit -m "Add it"').output).toContain("Cannot find module './b.cjs'");
    expect(repo.run('git add -N b.cjs && git commit -m "Add it"').output).toContain("Cannot find module './b.cjs'");
    repo.sh('git add b.cjs && git commit -m "Add it"');
  });

  it('a check that rewrites what it judges, and is no fixer, gives no pass', () => {
    const repo = gatedRepo({ checks: { check: { run: 'echo good > src/a.js' } } }, {}, { linked });
    repo.write({ 'src/a.js': 'BAD\n', 'other.js': '' }).sh('git add src');
    expect(repo.run('git commit -m "Add it"').output).toContain('needs "fix": true');
    expect(repo.read('src/a.js')).toBe('BAD\n');
  });
});
