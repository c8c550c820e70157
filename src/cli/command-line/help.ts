import { type Line, render, toned } from '../../terminal/output.ts';
import type { Reply } from '../reply.ts';
import { COMMANDS, type Entry, GROUPS } from '../table.ts';
import { commandHelp, loadCommand } from './parser.ts';
import { commandsIn, isGroup, nameOf, wordsAfter } from './route.ts';
import { unknownCommand } from './usage-failures.ts';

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

const OPTIONS = 'Every command takes --json and -C <folder>. For its options and an example: kernel <command> --help';

function withExample(entry: Entry): Line[] {
  return [
    `  ${nameOf(entry).padEnd(WIDTH)}${entry.summary}`,
    [toned('dim', `  ${''.padEnd(WIDTH)}$ kernel ${entry.example}`)],
  ];
}

function page(lines: Line[]): Reply {
  return { json: { help: render(lines, process.stdout) }, lines };
}

export function overview(): Reply {
  const everyday = EVERYDAY.flatMap((name) => COMMANDS.filter((entry) => nameOf(entry) === name));
  const listed = (word: string) => (isGroup(word) ? `${word} ${wordsAfter(word).join('|')}` : word);
  return page([
    "kernel enforces a project's rules on every commit and push. By itself, it says where you are and what comes next.",
    '',
    [toned('bold', 'Every day')],
    ...everyday.flatMap(withExample),
    '',
    [toned('bold', 'All commands')],
    ...Object.entries(AREAS).map(([area, words]) => `  ${area.padEnd(WIDTH)}${words.map(listed).join(', ')}`),
    '',
    OPTIONS,
  ]);
}

/** The help of a command, of a group, or of kernel as a whole. */
export async function helpFor(words: readonly string[], entry: Entry | undefined): Promise<Reply> {
  const [group] = words;
  if (group === undefined) return overview();
  if (entry) return page([await commandHelp(entry, await loadCommand(entry))]);
  if (words.length > 1 || !isGroup(group)) throw unknownCommand(words);
  return page([`kernel ${group}: ${GROUPS[group]}`, '', ...commandsIn(group).flatMap(withExample), '', OPTIONS]);
}
