import { describe, expect, it } from 'vitest';
import { counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const FINISH = 'kernel workspace finish';
const checks = {
  test: counted('test', '! grep -r bug src', { stage: 'push' }),
  slow: counted('slow', 'true', { stage: 'seal' }),
};
const remoteTip = (repo, branch) => repo.sh(`git ls-remote origin refs/heads/${branch}`).slice(0, 40);
const head = (repo) => repo.sh('git rev-parse HEAD');

function expectRefusal(result, ...phrases) {
  for (const phrase of phrases) expect(result.stderr).toContain(phrase);
  expect(result.status).toBe(1);
}

/** Somebody else's commit on a branch of the remote. */
function pushAsOther(repo, branch) {
  const commit = `$(git commit-tree -p ${branch} -m 'chore: do other work' ${branch}^{tree})`;
  repo.sh(`cd "$(git config remote.origin.url)" && git update-ref refs/heads/${branch} ${commit}`);
}

describe('finish on any branch', () => {
  it('pushes only a sealed HEAD, and has every result before it connects', () => {
    const repo = gatedRepo({ checks }, {}, { linked: true });
    expectRefusal(repo.run(FINISH), 'no commit that main lacks');
    repo.commitUnchecked({ 'src/a.js': 'bug\n' }, 'feat: add the first file');
    expectRefusal(repo.run(FINISH), 'HEAD has no seal', `Next: ${FINISH} --run`);
    expectRefusal(repo.run(`${FINISH} --run`), 'src/a.js:bug');
    expectRefusal(repo.run(FINISH), 'test failed with exit code 1');

    repo.commitUnchecked({ 'src/a.js': 'fine\n' }, 'fixup! feat: add the first file');
    const fixup = repo.run(`${FINISH} --run --json`).json.error;
    expect(fixup.details.join('\n')).toContain('fixup! feat: add the first file');
    repo.sh(`${fixup.next.split(' && ')[0]} && kernel ship run && kernel ship seal`);
    repo.commitUnchecked({ 'README.md': '# Later\n' }, 'added stuff');
    expectRefusal(repo.run(FINISH), 'HEAD has moved since');
    expectRefusal(
      repo.write({ 'notes.txt': 'x' }).run(`${FINISH} --run; s=$?; rm notes.txt; exit $s`),
      'dirty: notes.txt',
    );
    expectRefusal(repo.run(`${FINISH} --merge --run`), 'does not allow --merge');
    expect(remoteTip(repo, 'work')).toBe('');

    repo.commitUnchecked({ 'src/b.js': 'fine\n' }, 'feat: add the second file');
    repo.sh(`git config remote.origin.receivepack 'echo connected >>"$RUNS"; git-receive-pack'`);
    repo.sandbox.takeRuns();
    const finished = repo.run(`${FINISH} --run --json`);
    expect(finished.json).toMatchObject({
      ok: true,
      repos: [{ branch: 'work', outcome: 'pushed', commit: head(repo) }],
    });
    const runs = repo.sandbox.takeRuns();
    expect([runs.pop(), runs.sort()]).toEqual(['connected', ['slow', 'test']]);
    expect(remoteTip(repo, 'work')).toBe(head(repo));
    expect(repo.sh('git rev-parse --abbrev-ref @{upstream}')).toBe('origin/work');
  });

  it("replaces its own rewritten commits, and never somebody else's", () => {
    const repo = gatedRepo({ commits: { conventional: true } });
    repo.commitUnchecked({ 'a.js': '1\n' }, 'added stuff');
    expectRefusal(repo.run(`${FINISH} --run`), 'must be reworded');
    repo.sh(`git commit -q --amend -m 'feat: add a file' && ${FINISH} --run`);
    repo.sh(`git commit -q --amend -m 'feat: add one file' && ${FINISH} --run`);
    expect(remoteTip(repo, 'work')).toBe(head(repo));

    pushAsOther(repo, 'work');
    const theirs = remoteTip(repo, 'work');
    expectRefusal(
      repo.run(`git fetch -q && git commit -q --amend -m 'feat: add it' && ${FINISH} --run`),
      'git pull --rebase',
    );
    expect(remoteTip(repo, 'work')).toBe(theirs);

    repo.sh('git remote set-url origin ../gone.git');
    expect(repo.run(FINISH)).toMatchObject({ status: 9, stderr: expect.stringContaining('could not be reached') });
    repo.sh('git switch -q main && git merge -q work');
    expectRefusal(repo.run(FINISH), 'main is protected', 'git switch -c');
  });

  it('lets a person, and no agent, lift one red check for the seal and its push', async () => {
    const repo = gatedRepo({ checks });
    repo.commitUnchecked({ 'src/a.js': 'bug\n' }, 'feat: add the first file');
    const command = `${FINISH} --run --override "The test is wrong"`;
    expect((await repo.atTerminal(command, { env: { CODEX_THREAD_ID: '1' } })).output).toContain('Only a person');
    expect(remoteTip(repo, 'work')).toBe('');
    // Without --run there is no attempt to seal, so the command would lift some earlier refusal.
    expect((await repo.atTerminal(FINISH)).output).not.toContain('kernel override');
    expect((await repo.atTerminal('kernel ship seal')).output).toContain('A person can lift this: kernel override');
    repo.sandbox.takeRuns();
    expect((await repo.atTerminal(command)).status).toBe(0);
    expect(repo.sandbox.takeRuns()).toEqual(['test']);
    expect(remoteTip(repo, 'work')).toBe(head(repo));

    repo.commitUnchecked({ 'src/b.js': 'fine\n' }, 'feat: add the second file');
    expectRefusal(repo.run('git push'), 'test failed with exit code 1');
  });
});

describe('finish --merge', () => {
  const solo = { checks, finish: { merge: true } };

  it('lands the sealed commit, and the hook lets nothing else onto a protected branch', () => {
    const repo = gatedRepo({ ...solo, protectedBranches: ['main', 'release'] }, {}, { linked: true });
    const main = repo.sandbox.folder('repo');
    repo.commitUnchecked({ 'src/a.js': 'fine\n' }, 'feat: add the first file');
    expectRefusal(repo.run('git push origin HEAD:main'), 'main is protected', `${FINISH} --merge --run`);
    repo.sh('kernel ship run && kernel ship seal');
    for (const refspec of ['HEAD:refs/heads/release', ':main', 'HEAD:main HEAD:refs/heads/release']) {
      expectRefusal(repo.run(`git push origin ${refspec}`), 'protected');
    }

    pushAsOther(repo, 'main');
    const theirs = remoteTip(repo, 'main');
    expectRefusal(repo.run('git push --force origin HEAD:main'), 'main is protected');
    expectRefusal(repo.run(`${FINISH} --merge`), 'Next: git rebase origin/main');
    expect(remoteTip(repo, 'main')).toBe(theirs);

    expect(repo.sh(`git rebase -q origin/main && ${FINISH} --merge --run`)).toContain('Merged work into main');
    expect([remoteTip(repo, 'main'), head(main), remoteTip(repo, 'work')]).toEqual([head(repo), head(repo), '']);
    expect(main.read('src/a.js')).toBe('fine\n');
    expect(repo.sh(`${FINISH} --merge`)).toContain('Already merged');

    const landed = head(repo);
    repo.commitUnchecked({ 'src/b.js': 'fine\n' }, 'feat: add the second file');
    repo.sh('kernel ship run && kernel ship seal && kernel ship review --verdict changes --note "It is wrong"');
    expectRefusal(repo.run('git push origin HEAD:main'), 'main is protected');
    expect(remoteTip(repo, 'main')).toBe(landed);
  });

  it('cannot be allowed by the change itself, nor land a policy that no person approved', () => {
    const strict = gatedRepo({});
    strict.commitUnchecked({ 'kernel.json': { finish: { merge: true } } });
    expectRefusal(strict.run(`${FINISH} --merge --run`), 'does not allow --merge');
    expectRefusal(strict.run('kernel ship seal && git push origin HEAD:main'), 'main is protected');

    const repo = gatedRepo(solo);
    repo.sh('git rm -q kernel.json && mkdir src');
    repo.commitUnchecked({});
    expectRefusal(repo.run(`${FINISH} --merge --run`), 'no person has approved', 'checks is removed');
    expectRefusal(repo.run('git push origin HEAD:main'), 'no person has approved');
  });

  it('works without a remote, and keeps edits in the checkout of the default branch', () => {
    const main = new Sandbox().repo({ 'kernel.json': solo });
    main.sh('kernel install-hooks');
    const repo = main.worktree('work');
    repo.commitUnchecked({ 'src/a.js': 'fine\n', 'README.md': '# Changed\n' }, 'feat: add the first file');
    expectRefusal(repo.run(`${FINISH} --run`), 'no remote origin', `${FINISH} --merge --run`);

    main.write({ 'README.md': '# My edit\n' });
    expectRefusal(repo.run(`${FINISH} --merge --run`), 'could not be moved forward', 'README.md');
    expect(main.read('README.md')).toBe('# My edit\n');
    main.sh('git switch -qc aside');
    repo.sh(`${FINISH} --merge`);
    expect(repo.sh('git rev-parse main')).toBe(head(repo));
  });
});
