import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { projectRoot, Sandbox } from '../support/sandbox.js';

const frontmatter = (text) => parseYaml(/^---\n(.*?)\n---\n/s.exec(text)[1]);
const names = (folder, path) => readdirSync(join(folder.path, path)).sort();
const shipped = (path) => readdirSync(join(projectRoot, path)).map((name) => name.replace(/\.md$/, ''));
const guardsIn = (folder, path) => folder.read(path).match(/"kernel guard"/g)?.length ?? 0;
const ownSkill = (body) => `---\nname: billing\ndescription: Use for invoices.\n---\n\n${body}\n`;

const OWN_SETTINGS = `\uFEFF{\r
\t"permissions": { "allow": ["Bash(npm test)"] },\r
\t"hooks": {\r
\t\t"PreToolUse": [\r
\t\t\t{\r
\t\t\t\t"matcher": "Bash",\r
\t\t\t\t"hooks": []\r
\t\t\t}\r
\t\t]\r
\t}\r
}\r
`;

describe("the agent clients' files", () => {
  it("are written in each client's format, beside what the user has, and only in the repository", () => {
    const repo = new Sandbox().repo({
      '.claude/settings.json': OWN_SETTINGS,
      '.claude/agents/planner.md': 'My own planner.\n',
      '.cursor/hooks.json': { hooks: { stop: [{ command: './notify' }] } },
    });
    expect(repo.sh('kernel init --non-interactive --dry-run')).toContain('.codex/hooks.json');
    expect(repo.sh('git status --porcelain --ignored')).toBe('');
    const output = repo.sh('kernel init --non-interactive');
    expect(output).toContain(".claude/agents/planner.md: it is not kernel's");
    expect(output).toContain('kernel init --codex-sandbox');
    expect(names(repo.sandbox.home, '.').filter((name) => /claude|codex|cursor|agents/.test(name))).toEqual([]);
    expect(repo.has('.codex/rules')).toBe(false);

    const settings = repo.read('.claude/settings.json');
    expect(settings).toContain('\t"permissions": { "allow": ["Bash(npm test)"] },\r\n');
    expect(settings).not.toMatch(/[^\r]\n/);
    const { hooks } = JSON.parse(settings);
    expect(Object.keys(hooks)).toEqual(['PreToolUse', 'UserPromptExpansion', 'SessionStart', 'Stop']);
    expect(hooks.PreToolUse.map(({ hooks }) => hooks)).toEqual([
      [],
      [{ type: 'command', command: 'kernel guard', timeout: 10 }],
    ]);
    expect(JSON.parse(repo.read('.codex/hooks.json')).hooks.PreToolUse[0].matcher).toBe('Bash|apply_patch');
    expect(JSON.parse(repo.read('.cursor/hooks.json'))).toMatchObject({
      version: 1,
      hooks: {
        beforeShellExecution: [{ command: 'kernel guard' }],
        stop: [{ command: './notify' }, { command: 'kernel guard' }],
      },
    });

    const [skills, roles] = [shipped('skills'), shipped('templates/roles')];
    expect(names(repo, '.claude/skills')).toEqual(skills);
    expect(names(repo, '.agents/skills')).toEqual([...skills, ...roles].sort());
    for (const name of roles) {
      expect(frontmatter(repo.read(`.agents/skills/${name}/SKILL.md`))).toEqual({
        name,
        description: expect.stringMatching(/\w/),
      });
    }
    expect(repo.read('.claude/agents/planner.md')).toBe('My own planner.\n');
    expect(frontmatter(repo.read('.claude/agents/tester.md')).tools).toMatch(/^(?!.*(?:Edit|Write))Read/);
    expect(parseToml(repo.read('.codex/agents/tester.toml'))).toMatchObject({
      sandbox_mode: 'read-only',
      developer_instructions: expect.stringContaining('You are the tester'),
    });
    expect(parseToml(repo.read('.codex/agents/implementer.toml')).sandbox_mode).toBeUndefined();
    expect(frontmatter(repo.read('.cursor/agents/planner.md')).readonly).toBe(true);
    expect(frontmatter(repo.read('.claude/rules/kernel-testing.md')).paths).toContain('**/*.test.*');
    expect(repo.read('.cursor/rules/kernel-testing.mdc')).toMatch(
      /^globs: \*\*\/\*\.test\.\*,.*\nalwaysApply: false$/m,
    );
    expect(frontmatter(repo.read('.cursor/rules/kernel-general.mdc')).alwaysApply).toBe(true);

    repo.sh(`${join(projectRoot, 'node_modules/.bin/prettier')} --check .agents .claude/rules .claude/agents .codex`);
    expect(repo.commit({}, 'chore: add kernel').status).toBe(0);
    repo.sh('git -c core.autocrlf=true clone -q . ../clone');
    expect(repo.at('../clone').run('kernel docs generate --check --json').json.clients).toEqual([
      expect.objectContaining({ path: '.claude/agents/planner.md', action: 'keep' }),
    ]);
    repo.sh('rm .codex/hooks.json');
    expect(repo.run('kernel docs generate --check')).toMatchObject({
      status: 8,
      stdout: expect.stringContaining('.codex/hooks.json'),
    });
    expect(repo.sh('kernel doctor --fix')).toMatch(/fixed .*\.codex\/hooks\.json/);
    expect(repo.sh('git status --porcelain')).toBe('');
  });

  it('follow their sources, and keep what the user edited', async () => {
    const repo = new Sandbox().repo();
    repo.sh('kernel init --non-interactive');
    repo.write({
      'project-docs/skills/billing/SKILL.md': ownSkill('First.'),
      'project-docs/skills/billing/.env': 'TOKEN=1',
      'project-docs/skills/debugging/ADAPTER.md': 'The logs are in var/log.\n',
    });
    repo
      .write({ 'project-docs/skills/billing/scripts/sum.sh': 'echo 1\n' }, { mode: 0o755 })
      .sh('kernel docs generate');
    expect(repo.read('.agents/skills/debugging/SKILL.md')).toContain('The logs are in var/log.');
    expect(names(repo, '.claude/skills/billing')).toEqual(['SKILL.md', 'scripts']);
    expect(repo.sh('.claude/skills/billing/scripts/sum.sh')).toBe('1');

    const edited = ownSkill('First, and my own note.');
    const settings = repo.read('.claude/settings.json').replace('"timeout": 60', '"timeout": 5');
    repo.write({ '.claude/skills/billing/SKILL.md': edited, '.claude/settings.json': settings });
    expect(repo.run('kernel docs generate --check').status).toBe(0);
    repo.write({ 'project-docs/skills/billing/SKILL.md': ownSkill('Second.') });
    expect(repo.sh('kernel docs generate')).toContain('.claude/skills/billing/SKILL.md: it was edited');
    expect(repo.read('.agents/skills/billing/SKILL.md')).toBe(ownSkill('Second.'));
    expect(repo.read('.claude/settings.json')).toBe(settings);

    repo.sh('rm -r project-docs/skills/billing');
    repo.write({
      'kernel.json': { ...JSON.parse(repo.read('kernel.json')), agents: { clients: ['Claude'], skip: ['tester'] } },
    });
    repo.sh('kernel docs generate');
    expect([repo.has('.agents/skills/billing'), guardsIn(repo, '.codex/hooks.json')]).toEqual([false, 3]);
    expect(repo.read('.claude/skills/billing/SKILL.md')).toBe(edited);
    await repo.atTerminal('kernel approve policy');
    repo.sh('kernel docs generate');
    expect([guardsIn(repo, '.codex/hooks.json'), guardsIn(repo, '.claude/settings.json')]).toEqual([0, 4]);
    expect(['.cursor/rules', '.agents/skills', '.claude/agents/tester.md'].filter((path) => repo.has(path))).toEqual(
      [],
    );
  });

  it('are not written over broken settings, or through a link that leaves the repository', () => {
    const repo = new Sandbox().repo({ '.cursor/hooks.json': '{\n"version": 1\n"hooks": {}}' });
    const refused = repo.run('kernel init --non-interactive');
    expect([refused.status, refused.stderr]).toEqual([
      2,
      expect.stringMatching(/hooks\.json is not valid JSON.*line 3/),
    ]);
    expect(repo.sh('git status --porcelain')).toBe('');

    repo.sh('rm -r .cursor && mkdir ../elsewhere && ln -s ../elsewhere .claude');
    expect(repo.sh('kernel init --non-interactive')).toContain('linked to a place outside the repository');
    expect(names(repo, '../elsewhere')).toEqual([]);
  });

  it("stay out of a satellite's commits, and reach each new workspace and clone", () => {
    const repo = new Sandbox().repo({ '.claude/settings.json': { model: 'opus' } }, { name: 'api', remote: true });
    repo.sh('kernel init --non-interactive --docs ../docs --codex-sandbox');
    expect(repo.sh('git status --porcelain')).toBe('?? AGENTS.md\n?? CLAUDE.md');
    expect(repo.read('.codex/rules/kernel.rules')).toContain(
      'prefix_rule(pattern=["git", ["add", "commit"]], decision="allow")',
    );
    const docs = repo.at('../docs');
    docs.commitUnchecked({ 'skills/billing/SKILL.md': ownSkill('Shared.') });
    expect(docs.sh('git ls-files .codex/hooks.json .codex/rules')).toBe('.codex/hooks.json');
    repo.commitUnchecked({});
    repo.sh('git push -q --no-verify');

    const { path } = repo.run('kernel workspace new fix --no-setup --json').json;
    const workspace = repo.at('.');
    workspace.path = path;
    expect(workspace.sh('git status --porcelain')).toBe('');
    expect(workspace.read('.claude/skills/billing/SKILL.md')).toBe(ownSkill('Shared.'));
    expect([guardsIn(workspace, '.claude/settings.local.json'), workspace.has('.codex/rules/kernel.rules')]).toEqual([
      4,
      true,
    ]);

    repo.sh('git clone -q ../api.git ../second');
    const clone = repo.at('../second');
    clone.sh('kernel docs sync --docs ../docs');
    expect([
      guardsIn(clone, '.codex/hooks.json'),
      clone.has('.codex/rules'),
      clone.sh('git status --porcelain'),
    ]).toEqual([3, false, '']);
  });

  it('reach a workspace where the project ignores them, and are no drift in a clone that lacks them', () => {
    const repo = new Sandbox().repo({ '.gitignore': '.claude/\n' });
    repo.sh('kernel init --non-interactive');
    repo.commitUnchecked({});
    const { path } = repo.run('kernel workspace new fix --no-setup --json').json;
    expect(statSync(join(path, '.claude/skills/debugging/SKILL.md')).isFile()).toBe(true);
    repo.sh('git clone -q . ../clone && kernel -C ../clone docs generate --check');
  });

  it("go into the user's own settings with --global, through a link and as private as before", () => {
    const { home } = new Sandbox();
    home.write({ 'dotfiles/claude.json': { env: { KEY: 'secret' } } }, { mode: 0o600 });
    home.sh('mkdir .claude && ln -s ../dotfiles/claude.json .claude/settings.json');
    const env = { CODEX_HOME: join(home.path, 'codex-home') };
    home.sh('kernel init --global', { env });
    expect(JSON.parse(home.read('dotfiles/claude.json'))).toMatchObject({
      env: { KEY: 'secret' },
      hooks: { Stop: [{}] },
    });
    expect(statSync(join(home.path, 'dotfiles/claude.json')).mode & 0o777).toBe(0o600);
    expect(
      ['codex-home/hooks.json', '.agents/skills/debugging', '.claude/rules'].map((path) => home.has(path)),
    ).toEqual([true, true, false]);
    expect(home.run('kernel init --global --json', { env }).json.clients).toEqual([]);
  });
});
