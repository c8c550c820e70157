import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { judgeCommand, judgeEdit } from '../../src/agents/guard/judge.ts';
import { Sandbox } from '../support/sandbox.js';
import { directWrites, forcedPushes, guardedFiles, personsActs, skippedHooks } from './blocked-commands.js';
import { ordinaryCommands } from './ordinary-commands.js';

function project() {
  const repo = new Sandbox().repo(
    {
      'kernel.json': { docs: 'project-docs', protectedBranches: ['main', 'release/*'] },
      'project-docs/tasks/a1b2.md': 'A task\n',
      '.claude/settings.json': {},
      'src/tasks/index.js': '',
    },
    { remote: true },
  );
  repo.sh(`git switch -qc work && git config alias.ci commit && git config alias.quick 'commit -n'
    git config alias.shove 'push --force' && mkdir -p .git/hooks`);
  symlinkSync('.git/hooks', join(repo.path, 'shortcut'));
  vi.stubEnv('HOME', repo.sandbox.home.path);
  vi.stubEnv('XDG_STATE_HOME', '');
  return repo;
}

/** The guard's reason, or undefined. Anything but a refusal is a fault of the guard. */
const verdict = (judged) =>
  judged.then(
    () => undefined,
    (error) => (error.kind === 'refused' ? error.message : Promise.reject(error)),
  );

async function misjudged(commands, folder, isRight) {
  const wrong = [];
  for (const command of commands) {
    const reason = await verdict(judgeCommand(command, folder.path));
    if (!isRight(reason)) wrong.push(`${command} => ${reason}`);
  }
  return wrong;
}

describe('the guard', () => {
  it.each([
    ['skipping or disabling hooks', skippedHooks, /hooks from running/],
    ['forced and plumbing pushes', forcedPushes, /is protected|hooks from running|forge's/],
    ["a person's commands, however disguised", personsActs, /Only a person|Only git|agent is at work|hooks off/],
    ['direct writes', directWrites, /does not write directly|only kernel writes|must mirror/],
  ])('blocks %s', async (_kind, commands, cause) => {
    expect(new Set(commands).size).toBeGreaterThanOrEqual(100);
    expect(await misjudged(commands, project(), (reason) => cause.test(reason))).toEqual([]);
  });

  it('lets ordinary work through', async () => {
    expect(new Set(ordinaryCommands).size).toBeGreaterThanOrEqual(100);
    expect(await misjudged(ordinaryCommands, project(), (reason) => reason === undefined)).toEqual([]);
  });

  it("blocks an editing tool's writes to the same files, and no others", async () => {
    const repo = project();
    const edit = (path) => verdict(judgeEdit([join(repo.path, path)], repo.path));
    for (const path of guardedFiles) expect(await edit(path), path).toMatch(/does not write directly/);
    for (const path of ['src/tasks/a.md', 'kernel.json', 'app/[id]/{x}.tsx', 'README.md/below'])
      expect(await edit(path), path).toBeUndefined();
    repo.write({ 'project-docs/tasks/a1b2.md': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n' });
    expect(await edit('project-docs/tasks/a1b2.md')).toBeUndefined();
  });

  it('finds the branch that a bare forced push would reach', async () => {
    const repo = project();
    const linked = repo.worktree('release/2');
    const push = (folder, command = 'git push -f') => verdict(judgeCommand(command, folder.path));
    expect(await push(linked)).toMatch(/release\/2, which is protected/);
    expect(await push(repo, `git -C ${linked.path} push -f`)).toMatch(/release\/2/);
    expect(await push(linked, `cd ${repo.path}/src && git push -f`)).toBeUndefined();
    repo.sh('git branch -qu origin/main && git config push.default upstream');
    expect(await push(repo)).toMatch(/main, which is protected/);
    expect(await push(repo.sandbox.home, 'git push -f origin master')).toMatch(/master/);
  });

  it('goes by the policy in force, not by an edited kernel.json', async () => {
    const repo = project().write({ 'kernel.json': { protectedBranches: [] } });
    expect(await verdict(judgeCommand('git push -f origin main', repo.path))).toMatch(/protected/);
  });

  it('knows a git dir by any name, and lets a worktree be removed', async () => {
    const repo = project();
    repo.sh('git init -q --separate-git-dir ../store .');
    expect(await verdict(judgeCommand('rm ../store/hooks/pre-commit', repo.path))).toMatch(/git hooks/);
    const linked = repo.worktree('other');
    const plain = repo.sandbox.folder('plain');
    for (const { path } of [linked, plain]) expect(await verdict(judgeCommand(`rm -rf ${path}`, path))).toBeUndefined();
    expect(await verdict(judgeCommand(`rm -rf ${linked.path}`, repo.path))).toBeUndefined();
  });

  it('refuses what is past its limits', async () => {
    const judged = (command) => verdict(judgeCommand(command, '/'));
    expect(await judged(`echo ${'x'.repeat(1_000_001)}`)).toMatch(/too long/);
    expect(await judged(`A=xx; ${'A=$A$A; '.repeat(40)}`)).toMatch(/too long/);
    expect(await judged(`${'eval '.repeat(40)}ls`)).toMatch(/too deeply/);
    expect(await judged(`${'( '.repeat(400)}ls${' )'.repeat(400)}`)).toMatch(/too deeply/);
  });

  it('never takes a quoted message for a command, and never crashes', async () => {
    const pieces = [...skippedHooks, ...directWrites, '"', "'", '$(', ')', '`', '\n', '<<', '\\', '{', '*', '[', '\0'];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((parts) => parts.join(' '));
    const { path } = new Sandbox().home;
    const property = fc.asyncProperty(text, async (message) => {
      const quoted = `'${message.replaceAll("'", "'\\''")}'`;
      expect(await verdict(judgeCommand(`git commit -m ${quoted}`, path))).toBeUndefined();
      await verdict(judgeCommand(message, path));
    });
    await fc.assert(property, { seed: 8, numRuns: 400 });
  });
});
