import { relative } from 'node:path';
import type { Argv } from 'yargs';
import type { Next } from '../base/next.ts';
import { BUILT_INS } from '../hooks/built-in-checks.ts';
import { deadScopes, type Item, knownChecks, type Ledger, openLedger, type Problem } from '../ledger/ledger.ts';
import { loadProject } from '../project/project.ts';
import { toned, warn } from '../terminal/output.ts';
import { repoHere } from './command.ts';
import { oneValue, textList, textOption } from './options.ts';
import type { Reply } from './reply.ts';

const SHOWN_PROBLEMS = 10;

export async function ledgerHere(): Promise<Ledger> {
  return openLedger(await loadProject(await repoHere()));
}

export function checksOf({ project }: Ledger): string[] {
  return knownChecks({ project, builtIns: BUILT_INS });
}

export function shownPath(path: string): string {
  return path.startsWith('refs/') ? path : relative(process.cwd(), path);
}

function describeProblem({ path, message }: Problem): string {
  return `${shownPath(path)}: ${message}`;
}

export function warnOf(problems: readonly Problem[]): void {
  const more = problems.length - SHOWN_PROBLEMS;
  warn(
    ...problems.slice(0, SHOWN_PROBLEMS).map(describeProblem),
    ...(more > 0 ? [`and ${more} more: kernel check`] : []),
  );
}

export function itemJson({ flaws: _flaws, ...item }: Item) {
  return item;
}

export const ID = { type: 'string', describe: 'An id, or a prefix of one' } as const;

/** The options that `new task` and `new adr` share. */
export function draftOptions(parser: Argv) {
  return parser
    .option('title', { ...oneValue('One line'), demandOption: true })
    .option('scope', {
      ...textList("A glob of the files that it is about, from the repository's root; api:GLOB names a repository"),
      demandOption: true,
    })
    .option('body', textOption('Background, in Markdown'));
}

export async function createdReply(ledger: Ledger, item: Item, ...next: Next[]): Promise<Reply> {
  const notes = (await deadScopes(ledger, [item])).map(({ glob }) => `No file matches "${glob}" yet.`);
  return { json: itemJson(item), lines: [[toned('bold', item.id), ` ${shownPath(item.path)}`]], notes, next };
}
