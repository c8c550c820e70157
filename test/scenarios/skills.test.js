import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

const DESCRIPTION = 'Refund an order: "charged twice" #2. Use when a customer asks.';
const fillIn = (text) => text.replace(/\{\{.*\}\}/g, 'Run `kernel ship status`.');

test('a project writes a skill and an adapter, and the lint holds them until they are filled in', () => {
  const repo = new Sandbox().repo({ 'src/app.js': '' });
  const early = repo.run('kernel skills new refunds');
  expect([early.status, early.stderr]).toEqual([2, expect.stringContaining('Next: kernel init')]);

  expect(repo.sandbox.home.sh('kernel skills list')).toMatch(/^General skills:\n {2}accessibility /);

  repo.sh('kernel init --non-interactive');
  const inSource = repo.at('src');
  const { json } = inSource.run('kernel skills new refunds --description "$TEXT" --json', {
    env: { TEXT: DESCRIPTION },
  });
  expect(json).toMatchObject({
    name: 'refunds',
    kind: 'skill',
    path: `${repo.path}/project-docs/skills/refunds/SKILL.md`,
  });
  expect(inSource.sh('kernel skills new debugging')).toContain('adapter ../project-docs/skills/debugging/ADAPTER.md');

  const unfilled = repo.run('kernel skills lint');
  expect(unfilled.status).toBe(8);
  expect(unfilled.stdout).toContain('project-docs/skills/refunds/SKILL.md:6: {{What this does}} is not filled in.');

  const skills = repo.at('project-docs/skills');
  for (const path of ['refunds/SKILL.md', 'debugging/ADAPTER.md']) skills.write({ [path]: fillIn(skills.read(path)) });
  expect(inSource.run('kernel skills lint --json').json).toEqual({ ok: true, checked: 2, findings: [] });
  expect(inSource.run('kernel skills list --json').json.skills).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'refunds', origin: 'project', description: DESCRIPTION }),
      expect.objectContaining({ name: 'debugging', origin: 'general', adapter: `${skills.path}/debugging/ADAPTER.md` }),
      expect.objectContaining({ name: 'reviewer', origin: 'role' }),
    ]),
  );

  repo.sh('kernel docs generate');
  expect(repo.read('.claude/skills/refunds/SKILL.md')).toBe(skills.read('refunds/SKILL.md'));
  expect(repo.read('.agents/skills/debugging/SKILL.md')).toContain('## In this project\n\n- Run `kernel ship status`.');

  const written = skills.read('refunds/SKILL.md');
  for (const [args, cause] of [
    ['new refunds', 'exists already'],
    ['new ../outside', 'cannot name a skill'],
    ['new planner', 'the name of a role'],
    ['new planning --description Mine', 'its adapter has no description'],
    ['lint nowhere', 'There is no folder nowhere'],
  ]) {
    const refused = repo.run(`kernel skills ${args}`);
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining(cause)]);
  }
  expect(skills.read('refunds/SKILL.md')).toBe(written);
  expect(skills.sh('ls')).toBe('debugging\nrefunds');
});

test("a code repository's skills live in its docs repository", () => {
  const sandbox = new Sandbox();
  const api = sandbox.repo({}, { name: 'api' });
  api.sh('kernel init --non-interactive --docs ../docs && kernel skills new deploying');
  expect(sandbox.folder('docs').has('skills/deploying/ADAPTER.md')).toBe(true);
  expect(api.run('kernel skills lint --json').json.findings[0].path).toBe('../docs/skills/deploying/ADAPTER.md');
  expect(api.sh('kernel skills list')).toMatch(/deploying +\(adapted\) Release/);
});
