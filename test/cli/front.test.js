import { expect, it } from 'vitest';
import { AREAS } from '../../src/cli/help.ts';
import { commandFaults } from '../../src/cli/mentions.ts';
import { COMMANDS, wordsAfter } from '../../src/cli/table.ts';
import { counted, Sandbox } from '../support/sandbox.js';

it('the help is one screen, starts with the hooks, and names every command', () => {
  const lines = new Sandbox().home.sh('kernel --help').split('\n');
  expect(lines.length).toBeLessThanOrEqual(32);
  expect(lines[3]).toContain('install-hooks');
  expect(Object.values(AREAS).flat().sort()).toEqual(wordsAfter('').sort());
});

it('every command has an example that fits it', async () => {
  for (const { usage, example } of COMMANDS.filter(({ summary }) => summary)) {
    expect(example, usage).toContain(usage.replace(/ [<[].*/, ''));
    expect(await commandFaults(`kernel ${example}`)).toEqual([]);
  }
});

it.each([
  ['shp run', 'Did you mean "ship"?'],
  ['ship stauts', 'Did you mean "status"?'],
  ['status', 'Did you mean "kernel ship status"?'],
  ['claim', '"kernel claim" needs <id>.'],
  ['ship run --frsh', '"kernel ship run" has no --frsh. Did you mean "--fresh"?'],
  ['verify --bsae main', 'Did you mean "--base"?'],
])('kernel %s gets a suggestion', (line, text) => {
  expect(new Sandbox().home.run(`kernel ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(text) });
});

it('kernel help COMMAND is its --help', () => {
  const { home } = new Sandbox();
  expect(home.sh('kernel help ship run')).toBe(home.sh('kernel ship run --help'));
});

it('bash completes commands, subcommands, flags and choices', () => {
  const { home } = new Sandbox();
  const complete = (line) =>
    home.sh('bash', {
      input: `. <(kernel completion bash); COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _kernel; echo "\${COMPREPLY[*]}"`,
    });
  expect(complete('kernel wo')).toBe('workspace');
  expect(complete('kernel ship s')).toBe('status seal');
  expect(complete('kernel ship run --f')).toBe('--fresh');
  expect(complete('kernel ship review --verdict ""')).toBe('approved changes rejected');
});

it('a bare kernel says where you are and what comes next', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { checks: { test: counted('test') } } }, { remote: true });
  const here = (folder) => folder.run('kernel --json').json;
  expect(repo.sandbox.home.sh('kernel')).toContain('All commands');
  expect(here(repo)).toMatchObject({ hooks: 'not installed', next: 'kernel install-hooks' });
  repo.sh('kernel install-hooks');
  expect(here(repo)).toMatchObject({ branch: 'main', change: 'none', next: 'kernel workspace new <name>' });

  const { next } = here(repo.write({ 'a.js': '' }));
  const { path } = repo.run(`${next.replace('<name>', 'totals')} --json`).json;
  expect(repo.sh(`kernel -C "${path}"`)).toMatch(
    /workspace +totals\ntask +task-.*\nchange +1 file.*\ngate +test missing\n +Next: kernel ship run/,
  );
});
