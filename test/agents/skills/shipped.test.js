import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRoles, readRuleSets, readSkills } from '../../../src/agents/skills/catalogue.ts';
import { lintSkills } from '../../../src/agents/skills/lint.ts';
import { skillListing } from '../../../src/agents/skills/listing.ts';
import { commandFaults } from '../../../src/cli/command-line/mentions.ts';
import { projectRoot, Sandbox } from '../../support/sandbox.js';

const [skills, roles, ruleSets] = [readSkills(), readRoles(), readRuleSets()];
const namesOf = (items) => items.map(({ name }) => name);

test('the general skills pass the lint', async () => {
  expect(await lintSkills({}, commandFaults)).toEqual({ ok: true, checked: 25, findings: [] });
});

test("the listing, roles included, fits Codex with whole paths, and leaves room for a project's skills", () => {
  const folder = '/home/somebody/projects/storefront/.agents/skills';
  const line = ({ name, description }) => `- ${name}: ${description} (file: ${folder}/${name}/SKILL.md)\n`;
  expect([...skills, ...roles].map(line).join('').length).toBeLessThanOrEqual(8000);
  expect(8000 - skillListing({}).characters).toBeGreaterThan(1400);
});

test('each role has duties, limits and an output format, and only those that write get the tools for it', () => {
  expect(Object.fromEntries(roles.map(({ name, access }) => [name, access]))).toEqual({
    bootstrapper: 'write',
    'docs-maintainer': 'write',
    implementer: 'write',
    planner: 'read-only',
    reviewer: 'read-only',
    tester: 'read-only',
  });
  for (const { access, tools, prompt } of roles) {
    const editing = access === 'write' ? ['Edit', 'Write'] : [];
    expect(tools).toEqual(['Read', 'Grep', 'Glob', ...editing, 'Bash', 'Skill']);
    expect(prompt.match(/^## .*/gm)).toEqual(['## Duties', '## Limits', '## Output']);
  }
});

test('each rule set has a description, and those for tests and docs have globs', () => {
  expect(ruleSets.filter(({ description }) => description).length).toBe(7);
  expect(ruleSets.flatMap(({ name, globs }) => (globs.length > 0 ? [[name, globs[0]]] : []))).toEqual([
    ['documentation', '**/*.md'],
    ['testing', '**/*.test.*'],
  ]);
});

test('kernel prose finds nothing in the skills, roles and rule sets', () => {
  const env = { SOURCE: projectRoot };
  const command = 'cd "$SOURCE" && kernel prose --json skills/*/SKILL.md templates/roles/*.md rules/agents/*.md';
  const { files, findings } = new Sandbox().home.run(command, { env }).json;
  expect([files.length, findings]).toEqual([38, []]);
});

test('each route calls its roles in order', () => {
  const calledBy = (route) => {
    const { body } = ruleSets.find(({ name }) => name === `route-${route}`);
    return body.match(/(?<=`)[a-z-]+(?=`)/g).filter((word) => namesOf(roles).includes(word));
  };
  expect(calledBy('fast')).toEqual(['implementer']);
  expect(calledBy('standard')).toEqual(['planner', 'implementer', 'tester', 'reviewer']);
  expect(calledBy('full')).toEqual(['bootstrapper', 'planner', 'implementer', 'tester', 'docs-maintainer', 'reviewer']);
});

test('roles and rule sets name only skills and roles that exist', () => {
  const texts = [...roles.map(({ prompt }) => prompt), ...ruleSets.map(({ body }) => body)].join('\n');
  const named = texts.match(/(?<=`)[a-z-]+(?=` (?:skill|role)\b)|(?<=`)[a-z]+(?:-[a-z]+)+(?=`)/g);
  expect(named.filter((name) => !namesOf([...skills, ...roles]).includes(name))).toEqual([]);
});

test('the skills installer takes all of them from a local path, unchanged', () => {
  const project = new Sandbox().folder('project');
  const env = { DISABLE_TELEMETRY: '1', DO_NOT_TRACK: '1', SOURCE: projectRoot };
  project.sh('node "$SOURCE/node_modules/skills/bin/cli.mjs" add "$SOURCE" --agent claude-code codex cursor -y', {
    env,
  });
  for (const folder of ['.agents/skills', '.claude/skills']) {
    expect(readdirSync(join(project.path, folder)).sort()).toEqual(namesOf(skills));
    for (const { name, text } of skills) expect(project.read(`${folder}/${name}/SKILL.md`)).toBe(text);
  }
});
