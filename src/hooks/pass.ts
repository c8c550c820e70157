import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../base/text.ts';
import type { CommitsConfig } from '../project/schema-commits.ts';
import { gitProcess } from './git-command.ts';

/** What pre-commit tells commit-msg, which then needs to start no git process for an ordinary message. */
export interface Handover {
  commits: CommitsConfig | undefined;
  /** The grants that pre-commit relied on. They are spent once the message passes too. */
  grants: string[];
}

const PASS_FILE = 'kernel-pass';
const HANDOVER_FILE = 'kernel-handover';
export const MESSAGE_FILE = 'kernel-message';
export const PASS_FILES = [PASS_FILE, HANDOVER_FILE, MESSAGE_FILE];

/** The shims read the first words of these files. `isMessageGood` speaks of the one in MESSAGE_FILE. */
export function leavePass(gitDir: string, tree: string, handover: Handover, isMessageGood: boolean): void {
  const message = isMessageGood && handover.grants.length === 0 ? 'good' : 'open';
  writeFileSync(join(gitDir, HANDOVER_FILE), `${gitProcess()} ${message} ${JSON.stringify(handover)}\n`);
  writeFileSync(join(gitDir, PASS_FILE), `${gitProcess()} ${tree}\n`);
}

function leftForThisProcess(path: string): string | undefined {
  const text = readText(path);
  return text?.startsWith(`${gitProcess()} `) && text.endsWith('\n') ? text.slice(text.indexOf(' ')).trim() : undefined;
}

export function passedTree(gitDir: string): string | undefined {
  return leftForThisProcess(join(gitDir, PASS_FILE));
}

export function takeHandover(gitDir: string): Handover | undefined {
  const path = join(gitDir, HANDOVER_FILE);
  const handover = leftForThisProcess(path);
  if (handover) writeFileSync(path, '');
  return handover ? JSON.parse(handover.slice(handover.indexOf(' '))) : undefined;
}
