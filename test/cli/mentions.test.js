import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { commandFaults } from '../../src/cli/command-line/mentions.ts';
import { COMMANDS, GROUPS } from '../../src/cli/table.ts';
import { readMarkup } from '../../src/docs/files/markup.ts';
import { projectRoot } from '../support/sandbox.js';

test.each([
  'kernel ship run test --fresh --json',
  'kernel -C ../api ship status',
  'kernel --version',
  'kernel ship',
  'kernel ship review --verdict approved|changes --note "try --this; kernel is fine"',
  'kernel ship review --verdict <approved or rejected> --note TEXT',
  'kernel skills list|lint|new',
  'kernel classify [--staged | --base REV]',
  'kernel doctor --no-fix',
  'kernel override --reason R -- git push --force',
  'kernel ship status --json | jq --raw-output .next',
  'kernel doctor   # then mend --what it finds',
  'kernel: commit refused',
  '# kernel runs these on each commit',
  'cat kernel.json',
])('accepts %s', async (code) => {
  expect(await commandFaults(code)).toEqual([]);
});

test.each([
  ['kernel shp run', '"kernel shp" is not a command. Did you mean "ship"?'],
  ['kernel ship rn', 'Did you mean "run"?'],
  ['kernel constructor', 'is not a command'],
  ['kernel skills list|check', '"kernel skills check" is not a command.'],
  ['kernel ship run --frsh', '"kernel ship run" has no --frsh. Did you mean "--fresh"?'],
  ['kernel ship run --checks test', 'has no --checks'],
  ['kernel ship status --fresh', 'has no --fresh'],
  ['kernel verify --no-base', 'has no --no-base'],
  ['kernel classify [--staged | --since REV]', 'has no --since'],
  ['kernel ship review --note "a; b" --verdict=fine', 'does not take fine'],
  ['kernel doctor fix', 'takes no "fix"'],
  ['kernel --verbose', 'has no --verbose'],
  ['kernel --json docter', 'Did you mean "doctor"?'],
  ['$ kernel -C api doctor -x', 'has no -x'],
  ['  Next: git add -A && kernel ship go', 'is not a command'],
  ['- run: npx --no kernel verify --from main', 'has no --from'],
  ['kernel doctor && kernel ship go', 'is not a command'],
  ['CI=true kernel verify --from main', 'has no --from'],
])('objects to %s', async (code, cause) => {
  expect(await commandFaults(code)).toEqual([expect.stringContaining(cause)]);
});

const filesUnder = (folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true })
    .filter((path) => /\.(?:md|json|ya?ml|toml|sh)$/.test(path))
    .map((path) => join(projectRoot, folder, path));

/** The manual often drops the first word, as in `ship seal` or `doctor --fix`. */
const topLevel = COMMANDS.map(({ usage }) => usage.split(' ')[0]);
const SHORT_FORM = new RegExp(`^(?=(?:${Object.keys(GROUPS).join('|')}) [a-z|]+(?: |$)|(?:${topLevel.join('|')}) --)`);

function codeIn(path) {
  const text = readFileSync(path, 'utf8');
  if (path.endsWith('.md')) return readMarkup(text).code;
  return text.split('\n').flatMap((line, at) => line.split('`').map((part) => ({ text: part, line: at + 1 })));
}

test('every command and flag in the skills, roles, rules, templates, README and manual exists', async () => {
  const topPages = readdirSync(projectRoot).filter((name) => name === 'README.md');
  const files = [
    ...['skills', 'templates', 'rules/agents', 'docs'].flatMap(filesUnder),
    ...topPages.map((name) => join(projectRoot, name)),
  ];
  const mentions = [
    ...files.flatMap((path) => codeIn(path).map(({ text, line }) => [`${relative(projectRoot, path)}:${line}`, text])),
    ...COMMANDS.flatMap(({ example }) => (example ? [['the help', `kernel ${example}`]] : [])),
  ];
  const faults = [];
  for (const [place, code] of mentions) {
    for (const fault of await commandFaults(code.replace(SHORT_FORM, 'kernel '))) faults.push(`${place}: ${fault}`);
  }
  expect(faults).toEqual([]);
  expect(mentions.filter(([, code]) => code.startsWith('kernel ')).length).toBeGreaterThan(150);
});
