import { afterEach, describe, expect, it, vi } from 'vitest';
import { addWorktree, clone, commitPaths, fetch, push, removeWorktree } from '../../src/git/porcelain.ts';
import { Sandbox } from '../support/sandbox.js';

afterEach(() => vi.unstubAllEnvs());

function setUp() {
  const sandbox = new Sandbox();
  for (const [name, value] of Object.entries(sandbox.env)) vi.stubEnv(name, value);
  const repo = sandbox.repo({}, { remote: true });
  return { sandbox, repo, place: { root: repo.path } };
}

const script = (text) => [`#!/bin/sh\n${text}\n`, { mode: 0o755 }];

describe('git as the user runs it', () => {
  it('commits only the named paths, with the settings of the environment', async () => {
    const { sandbox, repo, place } = setUp();
    vi.stubEnv('GIT_AUTHOR_NAME', 'From the environment');
    vi.stubEnv('GIT_CONFIG_COUNT', '1');
    vi.stubEnv('GIT_CONFIG_KEY_0', 'core.editor');
    vi.stubEnv('GIT_CONFIG_VALUE_0', 'true');
    repo.write({ '[a].md': 'a', 'a.md': 'a', staged: 'b' }).sh('git add staged');
    await commitPaths(place, ['[a].md'], '-docs: add a');
    expect(repo.sh('git show --name-only --format=%an/%s')).toBe('From the environment/-docs: add a\n\n[a].md');
    expect(repo.sh('git status --short')).toBe('A  staged\n?? a.md');

    await addWorktree(place, { path: `${sandbox.path}/linked`, branch: 'work', start: 'origin/main' });
    expect(repo.run('git config branch.work.merge').status).toBe(1);
    await removeWorktree(place, `${sandbox.path}/linked`);
    expect(repo.has('../linked')).toBe(false);
  });

  it('tells done, behind, missing, refused and offline apart', async () => {
    const { sandbox, repo, place } = setUp();
    expect((await clone({ root: sandbox.path }, 'repo.git', 'other')).outcome).toBe('done');
    const other = sandbox.folder('other');
    other.commitUnchecked({ a: 'a' });
    expect((await push({ root: other.path }, 'origin', ['main'])).outcome).toBe('done');
    repo.commitUnchecked({ b: 'b' });
    expect((await push(place, 'origin', ['main'])).outcome).toBe('behind');
    expect((await fetch(place, 'origin')).outcome).toBe('done');
    expect((await fetch(place, 'origin', ['absent'])).outcome).toBe('missing');

    const [hook, executable] = script('echo "Connection refused by the test database" >&2; exit 1');
    repo.write({ '.git/hooks/pre-push': hook }, executable);
    expect((await push(place, 'origin', ['main:work'])).outcome).toBe('refused');
    expect((await fetch(place, `${sandbox.path}/unmounted`)).outcome).toBe('offline');

    const [silent] = script('exec sleep 5');
    sandbox.bin.write({ 'silent-ssh': silent }, executable);
    vi.stubEnv('GIT_SSH_COMMAND', 'silent-ssh');
    expect(await fetch(place, 'ssh://stand-in/repo', [], { silenceMs: 200 })).toMatchObject({
      outcome: 'offline',
      timedOut: true,
    });
  });
});
