import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { as, cloneOf, newTask } from '../ledger/set-up.js';
import { Sandbox } from '../support/sandbox.js';

function sharedTask() {
  const repo = new Sandbox().repo({ 'src/a.js': 'a\n' }, { remote: true });
  const { id } = newTask(repo);
  repo.commitUnchecked({});
  repo.sh('git push -q');
  return { repo, id };
}

const OFFLINE = 'git remote set-url origin "$PWD/../unmounted"';
const ONLINE = 'git remote set-url origin "$PWD/../repo.git"';
const twenty = (make) => Array.from({ length: 20 }, (_, at) => make(at));

async function expectOneWinner(racers, id) {
  const results = await Promise.all(racers.map((racer) => racer.start(`kernel claim ${id} --json`).done));
  expect(results.map(({ status }) => status).sort()).toEqual([0, ...Array(19).fill(4)]);
  const winner = results.find(({ status }) => status === 0).json;
  for (const { status, json } of results) if (status === 4) expect(json.error.message).toContain(winner.holder);
  return winner;
}

describe('claims', () => {
  it('have one winner among twenty worktrees', async () => {
    const { repo, id } = sharedTask();
    repo.sh('git remote remove origin');
    await expectOneWinner(
      twenty((at) => repo.worktree(`work-${at}`)),
      id,
    );
  });

  it('have one winner among twenty clones of a remote', async () => {
    const { repo, id } = sharedTask();
    const { holder, isShared } = await expectOneWinner(
      twenty((at) => cloneOf(repo, `clone-${at}`)),
      id,
    );
    expect(isShared).toBe(true);
    expect(repo.sh(`git -C ../repo.git fsck --strict && git -C ../repo.git log -1 refs/kernel/claims/${id}`)).toContain(
      holder,
    );
  });

  it('are local offline, say so, and yield to whoever reached the remote first', () => {
    const { repo, id } = sharedTask();
    const [early, late] = [cloneOf(repo, 'early'), cloneOf(repo, 'late')];
    for (const clone of [early, late]) {
      const { json, stderr } = clone.run(`${OFFLINE} && kernel claim ${id} --json`);
      expect([json.isShared, stderr]).toEqual([false, expect.stringMatching(/offline.*local/)]);
    }
    early.sh(`${ONLINE} && kernel log Back`);
    expect(late.run(`${ONLINE} && kernel log "My findings"`)).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/held by .*early/),
    });
    expect(late.sh(`kernel show ${id} --log`)).toContain('My findings');

    early.sh(`${OFFLINE} && kernel release --reason Later && ${ONLINE}`);
    expect(late.run(`kernel claim ${id}`).status).toBe(4);
    early.sh(`kernel claim ${newTask(early).id}`);
    expect(late.run(`kernel claim ${id}`).status).toBe(0);
  });

  it('are local, with the reason, where the remote refuses their refs', () => {
    const { repo, id } = sharedTask();
    repo.write({ '../repo.git/hooks/pre-receive': '#!/bin/sh\necho "branches only"; exit 1\n' }, { mode: 0o755 });
    expect(repo.run(`kernel claim ${id} --json`).json).toMatchObject({
      isShared: false,
      notes: [expect.stringContaining('branches only')],
    });
    expect(repo.run(`kernel claim ${id}`, as('other')).status).toBe(4);
  });

  it('expire, are renewed by a note, and are taken from a live holder only by a person', async () => {
    const { repo, id } = sharedTask();
    const other = cloneOf(repo, 'other');
    const { expires } = repo.run(`kernel claim ${id} --ttl 1s --json`).json;
    const renewed = repo.run('kernel log Working --json').json.expires;
    expect(renewed > expires).toBe(true);
    await sleep(Date.parse(renewed) - Date.now() + 10);
    const path = `project-docs/tasks/${id}.md`;
    other.write({ [path]: other.read(path).replace(/(?<=criteria:\n +- ).*/, '"Anything goes"') });
    expect(other.run(`kernel claim ${id}`, { env: { CODEX_THREAD_ID: '1' } }).status).toBe(6);
    other.sh(`git restore . && kernel claim ${id}`);
    expect(repo.run('kernel done').status).toBe(4);

    expect(repo.run(`kernel release ${id} --reason Mine`).status).toBe(4);
    expect(repo.run(`kernel close ${id} --reason Mine`).status).toBe(4);
    expect((await repo.atTerminal(`kernel release ${id} --reason "On holiday"`)).status).toBe(0);
    expect(repo.sh('git ls-remote origin "refs/kernel/*"')).toBe('');
  });

  it('keep a task that is finished elsewhere from being taken again, before and after its merge', () => {
    const { repo, id } = sharedTask();
    const [other, behind] = [cloneOf(repo, 'other'), cloneOf(repo, 'behind')];
    repo.sh(`git switch -qc work && kernel claim ${id} && kernel done`);
    expect(other.run(`kernel claim ${id}`)).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/finished by .* on the branch work/),
    });

    repo.commitUnchecked({});
    repo.sh('git switch -q main && git merge -q --squash work && git commit -qm "feat: round" && git push -q');
    const next = newTask(repo).id;
    repo.sh(`kernel claim ${next}`);
    expect(repo.sh('git ls-remote origin "refs/kernel/*"')).toMatch(new RegExp(`^\\w+\\trefs/kernel/claims/${next}$`));
    expect(behind.run(`kernel claim ${id}`)).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/finished on origin\/main/),
    });
    expect(behind.sh('kernel context')).not.toContain(id);

    repo.sh(`rm project-docs/tasks/${next}.md`);
    expect(repo.run('kernel check --json').json.findings).toMatchObject([{ check: 'claim' }]);
    repo.sh('kernel release --reason Gone && kernel check');
  });
});
