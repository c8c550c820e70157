import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../base/text.ts';
import type { CommitsConfig } from '../project/schema-commits.ts';

/** What pre-commit tells commit-msg, which then needs to start no git process for an ordinary message. */
export interface Handover {
  commits: CommitsConfig | undefined;
  /** The grants that pre-commit relied on. They are spent once the message passes too. */
  grants: string[];
}

/** The shim passes on the process id of the git command that started it. */
const gitProcess = () => process.env.KERNEL_HOOK ?? '';

export function leavePass(gitDir: string, tree: string, handover: Handover): void {
  writeFileSync(join(gitDir, 'kernel-handover'), `${gitProcess()} ${JSON.stringify(handover)}\n`);
  writeFileSync(join(gitDir, 'kernel-pass'), `${gitProcess()} ${tree}\n`);
}

function leftForThisProcess(path: string): string | undefined {
  const text = readText(path);
  return text?.startsWith(`${gitProcess()} `) && text.endsWith('\n') ? text.slice(text.indexOf(' ')).trim() : undefined;
}

export function passedTree(gitDir: string): string | undefined {
  return leftForThisProcess(join(gitDir, 'kernel-pass'));
}

export function takeHandover(gitDir: string): Handover | undefined {
  const path = join(gitDir, 'kernel-handover');
  const handover = leftForThisProcess(path);
  if (handover) writeFileSync(path, '');
  return handover ? JSON.parse(handover) : undefined;
}

export const PASS_FILES = ['kernel-pass', 'kernel-handover'];
