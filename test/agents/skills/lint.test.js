import { basename, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSkills } from '../../../src/agents/skills/catalogue.ts';
import { lintSkills } from '../../../src/agents/skills/lint.ts';
import { commandFaults } from '../../../src/cli/command-line/mentions.ts';
import { Sandbox } from '../../support/sandbox.js';

const DESCRIPTION = 'description: Refund an order. Use when a customer was charged twice.';
const GOOD = `---
name: refunds
${DESCRIPTION}
---

1. Find the charge.
2. Run \`kernel ship run\`.

## Stop when

- It is over the limit.
`;

const skill = (text) => ({ 'refunds/SKILL.md': text });
const edited = (from, to) => skill(GOOD.replace(from, to));
const withKey = (line) => edited('\n---', `\n${line}\n---`);
const withStep = (text) => edited('Find the charge.', text);
const adapter = (text) => ({ 'debugging/ADAPTER.md': text });

function homeWith(files) {
  const home = new Sandbox().folder('docs');
  home.at('skills').write(files);
  return home;
}

const findingsIn = async (files) => (await lintSkills({ home: homeWith(files) }, commandFaults)).findings;

describe('one fault gives one finding', () => {
  test.each([
    ['a loose file', { 'refunds.md': GOOD }, 'layout', 'Move this to NAME/SKILL.md'],
    ['a folder without a skill', { 'refunds/notes.md': GOOD }, 'layout', 'has no SKILL.md'],
    ['a file name in lower case', { 'refunds/skill.md': GOOD }, 'layout', 'Rename skill.md to SKILL.md'],
    ['a folder in place of the file', { 'refunds/SKILL.md/x': '' }, 'layout', 'must be a file'],
    ["a role's name", { 'tester/SKILL.md': GOOD }, 'layout', 'name of a role'],
    ['an adapter for no skill', { 'debuging/ADAPTER.md': 'Logs.' }, 'layout', 'Did you mean "debugging"?'],
    ['an adapter beside a skill', { ...skill(GOOD), 'refunds/ADAPTER.md': 'Logs.' }, 'layout', 'keep one'],
    ['no frontmatter', edited(/---.*---/s, ''), 'frontmatter', 'Start with a name', 1],
    ['an unquoted colon', edited('order. Use when', 'order. Use when:'), 'frontmatter', 'in double quotes', 3],
    ['UTF-16', skill(Buffer.from(`\uFEFF${GOOD}`, 'utf16le')), 'frontmatter', 'save it as UTF-8', 1],
    ["one client's own key", withKey('model: fast'), 'frontmatter', '"model" is no key', 4],
    ['a key in upper case', edited('name:', 'Name:'), 'frontmatter', 'Did you mean "name"?', 2],
    ['tools as a list', withKey('allowed-tools: [Read]'), 'frontmatter', 'must be text', 4],
    ['nested metadata', withKey('metadata:\n  owner:\n    team: pay'), 'frontmatter', 'key: text', 4],
    ['another name than the folder', edited('name: refunds', 'name: refund'), 'name', '"name: refunds"', 2],
    ['no name', edited('name: refunds\n', ''), 'name', '"name: refunds"', 1],
    ['a name outside the specification', { 'Re--funds/SKILL.md': GOOD }, 'name', 'Rename the folder', 2],
    ['no description', edited(DESCRIPTION, 'description:'), 'description', 'is missing', 3],
    ['no situation', edited(/ Use when.*/, ''), 'description', 'names no situation', 3],
    ['a long description', edited('twice', 'x'.repeat(1000)), 'size', 'the limit is 1024', 3],
    ['a long compatibility', withKey(`compatibility: ${'x'.repeat(501)}`), 'size', 'the limit is 500', 4],
    ['a long body', withStep('More.\n'.repeat(500)), 'size', 'over 500 lines'],
    ['a huge line', withStep('['.repeat(5_000_000)), 'size', '100000 characters'],
    ['a long adapter', adapter('- A path.\n'.repeat(41)), 'size', 'over 40 lines'],
    ['an empty adapter', adapter('\n'), 'procedure', 'no text'],
    ['no steps', edited(/^\d\./gm, '-'), 'procedure', 'no numbered steps'],
    ['no command', edited(/`.*`/, 'it'), 'procedure', 'names no command'],
    ['no stop condition', edited('Stop when', 'Notes'), 'procedure', '## Stop when'],
    ['a placeholder', withStep('Ask {{who}}.'), 'placeholder', '{{who}}', 6],
    ['a dead link', withStep('See [this](limits.md).'), 'link', 'leads to no file', 6],
    ['a link out of the folder', withStep('See [this](../../README.md).'), 'link', 'once this is installed', 6],
    ['an unknown skill', withStep('Use the `debuging` skill.'), 'reference', 'Did you mean "debugging"?', 6],
    ['an unknown command', edited('ship run', 'ship go'), 'command', 'is not a command', 7],
    ['an unknown flag', adapter('Run:\n\n```sh\nkernel doctor --all\n```'), 'command', 'has no --all', 4],
    ["one machine's path", adapter('Logs are in /Users/ana/app/log.'), 'fact', 'on one machine only', 1],
  ])('%s', async (_fault, files, rule, cause, line) => {
    const [finding, ...more] = await findingsIn(files);
    expect({ ...finding, more }).toMatchObject({ rule, message: expect.stringContaining(cause), more: [] });
    expect(finding.line).toBe(line);
  });

  test('a listing that Codex would cut', async () => {
    const wordy = (name, length) => [
      `${name}/SKILL.md`,
      GOOD.replace('refunds', name).replace('twice', 'x'.repeat(length)),
    ];
    const home = homeWith(Object.fromEntries([wordy('one', 700), wordy('two', 900)]));
    expect((await lintSkills({ home, skip: ['accessibility', 'incidents'] }, commandFaults)).ok).toBe(true);
    const { findings } = await lintSkills({ home }, commandFaults);
    expect(findings).toMatchObject([{ rule: 'listing', message: expect.stringContaining('The longest: two, one.') }]);
  });

  test("a server is a fault in a general skill, and none in a project's", async () => {
    const home = homeWith(withStep('Open https://pay.example.com or localhost:3000.'));
    expect((await lintSkills({ home }, commandFaults)).findings).toEqual([]);
    for (const folder of ['skills', 'skills/refunds']) {
      const { findings } = await lintSkills({ folder: home.at(folder).path }, commandFaults);
      expect(findings.map(({ rule, line }) => `${rule} ${line}`)).toEqual(['fact 6', 'fact 6']);
    }
  });
});

test('sound skills pass, in any of the forms that people write', async () => {
  const spanish = '---\nname: pagos\ndescription: >\n  Devuelve un pago.\n  Úsala cuando falle.\n---\n';
  const files = {
    ...skill(GOOD.replace('\n---', '\nlicense: MIT\nallowed-tools: Read Grep\nmetadata:\n  v: 2\n---')),
    'pagos/SKILL.md': `${spanish}## Paso 1\n\nLee [esto](más%20datos.md#a) y usa \`make {{x}}\`.\n\n## Cuándo parar\n`,
    'pagos/más datos.md': '',
    ...adapter('Use the `refunds` skill, or the `tester` role. The page is src/home/index/page.ts.'),
    'README.md': 'Our skills.',
  };
  expect(await findingsIn(files)).toEqual([]);
});

test('a BOM, CRLF and a blank first line change neither the findings nor what a client gets', async () => {
  const saved = (text) => `\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`;
  const home = homeWith({ ...skill(saved(GOOD)), ...adapter(saved('- Logs are in log/.\n- Ask the owner.\n')) });
  expect(await lintSkills({ home }, commandFaults)).toEqual({ ok: true, checked: 2, findings: [] });
  const texts = Object.fromEntries(readSkills(home).map(({ name, text }) => [name, text]));
  expect(texts.refunds).toBe(GOOD);
  expect(texts.debugging).toMatch(/\n\n## In this project\n\n- Logs are in log\/\.\n- Ask the owner\.\n$/);
});

test("a project's skill replaces the general one of its name, and a broken one hides no other", async () => {
  const home = homeWith({
    'debugging/SKILL.md': GOOD.replace('refunds', 'debugging'),
    ...skill('---\nname: [\n---\n'),
  });
  const skills = readSkills(home).filter(({ name }) => ['debugging', 'refunds'].includes(name));
  expect(skills).toMatchObject([{ name: 'debugging', origin: 'project' }]);
  const { findings } = await lintSkills({ home }, commandFaults);
  expect(findings.map(({ path }) => basename(dirname(path)))).toEqual(['refunds']);
});
