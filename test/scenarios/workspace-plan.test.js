import { expect, it } from 'vitest';
import { newWorkspace, project } from '../support/workspaces.js';

const PLAN = 'kernel workspace plan --scope packages/a --scope "packages/b/**" --step One --step Two';
const REST = '--checked "The callers" --risk "Wrong totals"';

it('seals a branch that touches two modules only with a plan that a person approved as it reads', async () => {
  const repo = project({ modules: ['packages/*'] });
  const work = newWorkspace(repo, 'totals');
  const route = () => work.run('kernel classify --json').json.route;
  const seal = () => work.run('kernel ship seal');

  work.write({ 'README.md': '# Shop\n' });
  expect(route()).toBe('fast');
  work.commit({ 'packages/a/a.js': '' });
  expect(route()).toBe('standard');
  expect(seal().status).toBe(0);
  work.write({ 'packages/b/b.js': '' }).sh('git add -A');
  expect(route()).toBe('full');
  expect(work.commit({}).status).toBe(0);
  expect(seal()).toMatchObject({ status: 1, stderr: expect.stringContaining('kernel workspace plan --scope') });

  expect(work.run(PLAN)).toMatchObject({ status: 2, stderr: expect.stringContaining('--checked, --risk') });
  work.sh(`${PLAN} ${REST}`);
  expect(seal().stderr).toContain('ask a person to run: kernel approve plan');
  expect(work.run('kernel approve plan', { input: 'yes\n' }).status).toBe(1);
  expect((await work.atTerminal('kernel approve plan')).stdout).toContain('2. Two');
  expect(seal().stdout).toContain('approved the plan');

  work.commit({ 'packages/c/c.js': '' });
  const next = /Next: (.*)/.exec(seal().stderr)[1];
  expect(next).toBe('kernel workspace plan --add --scope packages/c');
  work.sh(next);
  expect(seal().status).toBe(1);
  await work.atTerminal('kernel approve plan');
  expect(seal().status).toBe(0);
  expect(repo.sh('kernel workspace resume totals')).toMatch(/Plan \(approved by Test[\s\S]*Wrong totals/);

  repo.sh('kernel workspace clean totals --abandon');
  expect(newWorkspace(repo, 'totals').run(`${PLAN} ${REST} --json`).json.approvedBy).toBe(null);
});

it('takes a one-line fix to the remote in four commands, and keeps a plan in the docs home', () => {
  const repo = project({}, { 'a.js': 'one\n' });
  repo.sh('kernel init --non-interactive');
  repo.commitUnchecked({});
  repo.sh('git push -q --no-verify');
  const work = newWorkspace(repo, 'fix --no-setup');
  work.write({ 'a.js': 'two\n' }).sh('git commit -qam "fix: count to two"');
  work.sh('kernel workspace finish --run');
  expect(repo.sh(`git show origin/fix:project-docs/tasks/${work.made.task}.md`)).toContain('status: done');
  expect(work.run('kernel workspace resume --json').json.next).toContain('get it merged');

  expect(work.run(`${PLAN} ${REST} --json`).json.path).toContain(`${work.path}/project-docs/plans/fix-`);
  expect(work.commit({})).toMatchObject({ status: 0 });
  expect(work.run('kernel docs lint')).toMatchObject({ status: 0 });
});
