import { expect, it, vi } from 'vitest';
import { enforce, lastRefusedAttempt } from '../../src/approval/overrides.ts';
import { openRepo } from '../../src/git/repo.ts';
import { counted, gatedRepo } from '../support/sandbox.js';

const PUSH_MAIN = 'kernel override --reason "The site is down" -- git push origin work:main';
const remoteMain = (repo) => repo.sh('git ls-remote origin refs/heads/main').split('\t')[0];

it('a person pushes to main once, is shown what they grant, and it is recorded', async () => {
  const repo = gatedRepo({ checks: { test: counted('test') } });
  const first = repo.commitUnchecked({ 'a.js': '1' });

  const { status, output } = await repo.atTerminal(PUSH_MAIN, { env: { CLAUDECODE: '1' } });

  expect(output).toMatch(/Override "protected-branch" for one push\?[\s\S]*Reason: The site is down[\s\S]*Type yes/);
  expect([status, remoteMain(repo), repo.sandbox.takeRuns()]).toEqual([0, first, ['test']]);
  repo.commit({ 'a.js': '2' });
  expect(repo.run('git push origin work:main').status).toBe(1);
  expect(repo.run('kernel ship seal --json').json.overrides).toMatchObject([
    { name: 'protected-branch', by: 'Test <test@example.com>', reason: 'The site is down' },
  ]);
});

it('nobody but a person at a terminal who types yes gets one', async () => {
  const repo = gatedRepo();
  const main = remoteMain(repo);
  repo.commit({ 'a.js': '' });

  expect(repo.run(`echo yes | ${PUSH_MAIN}`).output).toContain('there is no terminal');
  expect((await repo.atTerminal(`echo yes | ${PUSH_MAIN}`, { answer: 'y' })).output).toContain('nothing was granted');
  expect((await repo.atTerminal(PUSH_MAIN.replace('The site is down', ' '))).status).toBe(2);
  for (const name of ['CLAUDE_CODE_CHILD_SESSION', 'CODEX_THREAD_ID', 'CURSOR_AGENT', 'AI_AGENT']) {
    expect((await repo.atTerminal(PUSH_MAIN, { env: { [name]: '1' } })).output).toContain('started by a coding agent');
  }
  expect(remoteMain(repo)).toBe(main);
  expect((await repo.atTerminal('git push origin work:main', { env: { AI_AGENT: '1' } })).output).not.toContain(
    'override',
  );
});

it('granted first, it lets the next attempt through: for that content, and once', async () => {
  const repo = gatedRepo({ checks: { test: { run: 'false' } } });
  expect((await repo.atTerminal('kernel override --reason Flaky')).output).toContain('No attempt was refused');
  expect(repo.commit({ 'a.js': '1' }).status).toBe(1);
  expect((await repo.atTerminal('kernel override --reason Flaky')).status).toBe(0);

  expect(repo.commit({ 'a.js': 'other content' }).status).toBe(1);
  expect(repo.commit({ 'a.js': '1' }).output).toContain('"test" was overridden by Test');
  expect(repo.run('git reset -q --soft HEAD~ && git commit -m "Add it again"').status).toBe(1);
});

it('lifts one refusal while the others stand, and is not spent on an attempt that fails', async () => {
  const repo = gatedRepo({
    commits: { conventional: true },
    checks: { lint: { run: 'false' }, test: { run: 'false' } },
  });
  repo.write({ 'a.js': '' }).sh('git add -A');
  const commit = 'git commit -m "Words of my own"';

  expect((await repo.atTerminal(`kernel override --reason One --refusal test -- ${commit}`)).status).toBe(1);
  const { output } = repo.run(commit);
  expect([output.includes('lint failed with'), output.includes('test failed with')]).toEqual([true, false]);
  expect((await repo.atTerminal(`kernel override --reason Two -- ${commit}`)).output).toContain('Conventional Commits');
  expect((await repo.atTerminal(`kernel override --reason Three -- ${commit}`)).status).toBe(0);

  const push = repo.run('git push origin work').output;
  expect([push.includes('reworded'), push.includes('lint failed with')]).toEqual([false, true]);
});

it('a grant lapses after a quarter of an hour', async () => {
  const folder = gatedRepo({ checks: { test: { run: 'false' } } });
  folder.commit({ 'a.js': '' });
  const repo = await openRepo(folder.path);
  const { refusals } = lastRefusedAttempt(repo);
  await folder.atTerminal('kernel override --reason Flaky');
  expect(enforce(repo, 'commit', refusals)).toHaveLength(1);

  vi.useFakeTimers({ now: Date.now() + 16 * 60_000, toFake: ['Date'] });
  expect(() => enforce(repo, 'commit', refusals)).toThrow('commit refused');
  vi.useRealTimers();
});
