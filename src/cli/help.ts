import { type Line, render, toned } from '../terminal/output.ts';
import type { Reply } from './command.ts';
import { COMMANDS, GROUPS, nameOf, wordsAfter } from './table.ts';

const EVERYDAY = ['install-hooks', 'ship run', 'ship status', 'workspace new', 'workspace finish', 'context', 'doctor'];

/** Every first word of the command table, by area. */
export const AREAS: Record<string, string[]> = {
  'Set-up': ['install-hooks', 'init', 'doctor', 'completion', 'uninstall-hooks'],
  'The gate': ['ship', 'classify', 'verify'],
  Workspaces: ['workspace'],
  Tasks: ['context', 'claim', 'show', 'log', 'done', 'release', 'new'],
  Planning: ['find', 'amend', 'close', 'review', 'graph', 'check'],
  Docs: ['docs', 'session', 'deploy'],
  Interface: ['visual'],
  Agents: ['skills', 'guard', 'usage', 'prose'],
  'A person only': ['override', 'approve', 'accept', 'reject'],
};

const WIDTH = 18;

export function help(): Reply {
  const everyday = EVERYDAY.flatMap((name) => COMMANDS.filter((entry) => nameOf(entry) === name));
  const spelled = (word: string) => (word in GROUPS ? `${word} ${wordsAfter(`${word} `).join('|')}` : word);
  const lines: Line[] = [
    "kernel enforces a project's rules on every commit and push. By itself, it says where you are and what comes next.",
    '',
    [toned('bold', 'Every day')],
    ...everyday.flatMap((entry): Line[] => [
      `  ${nameOf(entry).padEnd(WIDTH)}${entry.summary}`,
      [toned('dim', `  ${''.padEnd(WIDTH)}$ kernel ${entry.example}`)],
    ]),
    '',
    [toned('bold', 'All commands')],
    ...Object.entries(AREAS).map(([area, words]) => `  ${area.padEnd(WIDTH)}${words.map(spelled).join(', ')}`),
    '',
    'Every command takes --json and -C <folder>. For its options and an example: kernel <command> --help',
  ];
  return { json: { help: render(lines, process.stdout) }, lines };
}
