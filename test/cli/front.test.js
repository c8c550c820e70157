import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { AREAS } from '../../src/cli/command-line/help.ts';
import { commandFaults } from '../../src/cli/command-line/mentions.ts';
import { commandHelp, loadCommand, parse } from '../../src/cli/command-line/parser.ts';
import { commandsIn, nameOf, route, wordsAfter } from '../../src/cli/command-line/route.ts';
import { needs } from '../support/programs.js';
import { counted, gatedRepo, onTerminal, projectRoot, Sandbox } from '../support/sandbox.js';
import { until } from '../support/tools.js';

it('the help is one screen, starts with the hooks, and names every command', () => {
  const lines = new Sandbox().home.sh('kernel --help').split('\n');
  expect(lines.length).toBeLessThanOrEqual(32);
  expect(lines[3]).toContain('install-hooks');
  expect(Object.values(AREAS).flat().sort()).toEqual(wordsAfter().sort());
});

it('every command has an example that fits it', async () => {
  for (const entry of commandsIn()) {
    expect(entry.example).toContain(nameOf(entry));
    expect(await commandFaults(`kernel ${entry.example}`)).toEqual([]);
    const help = await commandHelp(entry, await loadCommand(entry));
    expect(help).toContain('Example: kernel');
    // The build lets yargs measure text by its length.
    expect(help).toMatch(/^[ -~\n]+$/);
  }
});

it('the built parser loads neither assert nor the tables of string-width', () => {
  const { home } = new Sandbox();
  home.write({ 'probe.cjs': "process.on('exit', () => console.log(process.moduleLoadList.join('\\n')));" });
  const loaded = home.sh('NODE_OPTIONS="--require ./probe.cjs" kernel completion bash').split('\n');
  expect(loaded).toContain('NativeModule fs');
  expect(loaded).not.toContain('NativeModule assert');
  const folder = join(projectRoot, 'dist/lib');
  const chunks = readdirSync(folder).filter((name) => name.endsWith('.cjs'));
  const withYargs = chunks
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .filter((code) => code.includes('Missing required argument'));
  expect(withYargs.map((code) => code.includes('Segmenter'))).toEqual([false]);
});

it.each([
  ['log needs help', { text: ['needs', 'help'] }],
  ['log 007 -- --json', { text: ['007'], '--': ['--json'] }],
  ['-C a ship -C b run x y', { C: ['a', 'b'], checks: ['x', 'y'] }],
  ['verify --base a --base b', { base: 'b' }],
  ['ship review --verdict rejected --verdict approved --note a --note b', { verdict: 'approved', note: 'a\n\nb' }],
  ['new task --title a --scope b --blocked-by c --blocked-by d', { scope: ['b'], blockedBy: ['c', 'd'] }],
  ['find --status Open,done --status closed x', { status: ['open', 'done', 'closed'], query: ['x'] }],
])('reads kernel %s', async (line, args) => {
  const { entry, rest, wantsHelp } = route(line.split(' '));
  expect(wantsHelp).toBe(false);
  expect(parse(entry, await loadCommand(entry), rest)).toMatchObject(args);
});

it.each([
  ['shp run', 'Did you mean "ship"?'],
  ['ship stauts', 'Did you mean "status"?'],
  ['status', 'Did you mean "kernel ship status"?'],
  ['claim', '"kernel claim" needs <id>.'],
  ['ship run --frsh', '"kernel ship run" has no --frsh. Did you mean "--fresh"?'],
  ['verify --bsae main', 'Did you mean "--base"?'],
  ['verify', '"kernel verify" needs --base.'],
  ['verify --base', '--base needs a value.'],
  ['doctor fix', '"kernel doctor" takes no "fix".'],
  ['install-hooks --package x', '--package needs --husky.'],
  ['find --status opn', '"opn" is no status. Did you mean "open"?'],
  ['usage --days x', '--days takes a number'],
])('kernel %s gets a suggestion', (line, text) => {
  expect(new Sandbox().home.run(`kernel ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
});

it('kernel help COMMAND is its --help', () => {
  const { home } = new Sandbox();
  expect(home.sh('kernel help ship run')).toBe(home.sh('kernel ship run --help'));
});

const COMPLETED = {
  'kernel wo': 'kernel workspace',
  'kernel -C . ship st': 'kernel -C . ship status',
  'kernel help doct': 'kernel help doctor',
  'kernel ship run --f': 'kernel ship run --fresh',
  'kernel ship review --verdict r': 'kernel ship review --verdict rejected',
  'kernel completion f': 'kernel completion fish',
  'kernel prose not': 'kernel prose notes.md',
};

for (const [shell, settings] of Object.entries({ bash: '.bashrc', zsh: '.zshrc', fish: '.config/fish/config.fish' })) {
  needs(shell)(`Tab completes commands, flags, choices and files in ${shell}`, async () => {
    // With this folder in place, fish does not start reading the machine's manual pages.
    const home = new Sandbox().home.write({ 'notes.md': '', '.local/share/fish/generated_completions/none': '' });
    home.write({ [settings]: `${home.sh(`SHELL=/bin/${shell} kernel completion`)}\necho ready\n` });
    const { child, done, printed } = home.start(onTerminal(`${shell} -i`));
    await until(() => printed.stdout.includes('ready'));
    // Ctrl-A goes to the start of the completed line, which is then written down and not run.
    const typed = Object.keys(COMPLETED).map((line) => `${line}\t\u0001echo >> "$RUNS" \r`);
    child.stdin.write(`${typed.join('')}exit\r`);
    await done;
    expect(home.sandbox.takeRuns()).toEqual(Object.values(COMPLETED));
  });
}

it('every reply is one object whose ok follows the exit code, and whose next is the printed one', () => {
  const repo = gatedRepo({ docs: 'docs' }, { 'docs/a.md': 'No frontmatter\n', 'a.md': 'We delve.\n' });
  const withFindings = ['docs lint', 'check', 'skills lint', 'prose a.md --threshold 0'];
  for (const line of ['', 'classify', 'ship status', 'workspace list', 'find', 'claim 0000', ...withFindings]) {
    const [{ status, json }, { output }] = [repo.run(`kernel ${line} --json`), repo.run(`kernel ${line}`)];
    expect(json.ok, line).toBe(status === 0);
    expect((json.error ?? json).next?.replace(' --json', ''), line).toBe(/Next: (.*)/.exec(output)?.[1]);
    if (!withFindings.includes(line)) continue;
    expect(status, line).toBe(json.findings.length > 0 ? 8 : 0);
    for (const one of json.findings)
      expect(Object.keys(one)).toEqual(expect.arrayContaining(['check', 'message', 'path']));
  }
});

it('a bare kernel says where you are and what comes next', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { checks: { test: counted('test') } } }, { remote: true });
  const here = (folder) => folder.run('kernel --json').json;
  expect(repo.sandbox.home.sh('kernel')).toContain('All commands');
  expect(here(repo)).toMatchObject({ hooks: 'not installed', next: 'kernel install-hooks' });
  repo.sh('kernel install-hooks');
  expect(here(repo)).toMatchObject({ branch: 'main', change: 'none', next: 'kernel workspace new <name>' });

  const { next } = here(repo.write({ 'a.js': '' }));
  expect(repo.run('kernel ship run --json').json.next).toBe(next);
  const { path } = repo.run(`${next.replace('<name>', 'totals')} --json`).json;
  expect(repo.sh(`kernel -C "${path}"`)).toMatch(
    /workspace +totals\ntask +task-.*\nchange +1 file.*\ngate +passed\n.*--help\n +Next: git add -A && git commit/,
  );
});
