import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../base/text.ts';
import type { Repo } from '../git/repo.ts';
import { checkMessages, storedMessage } from '../messages/messages.ts';
import type { CommitsConfig } from '../project/schema-commits.ts';
import { gitProcess, MESSAGE_FILE } from './pass.ts';

/** What git will hand to commit-msg for its -m options, on a system that shows a process's arguments. */
function expectedMessage(): string | undefined {
  const args = readText(`/proc/${gitProcess()}/cmdline`)?.split('\0') ?? [];
  const paragraphs = args.filter((_, at) => /^(?:-[a-z]*m|--message)$/.test(args[at - 1] ?? ''));
  return paragraphs.length > 0 ? `${paragraphs.map((paragraph) => paragraph.trimEnd()).join('\n\n')}\n` : undefined;
}

/**
 * Judges a message given with -m while pre-commit waits for git anyway, and keeps it if it is good. The commit-msg
 * shim starts no Node for a message with exactly these bytes, so a wrong guess costs time and nothing else.
 */
export async function judgeMessageAhead(repo: Repo, commits: CommitsConfig | undefined): Promise<boolean> {
  // commitlint is slow, and a wrong guess would run it twice.
  const expected = process.env.GIT_EDITOR === ':' && !commits?.commitlint ? expectedMessage() : undefined;
  if (expected === undefined) return false;
  const file = join(repo.gitDir, MESSAGE_FILE);
  rmSync(file, { force: true });
  writeFileSync(file, expected);
  const text = await storedMessage(repo, file);
  return (await checkMessages(repo.root, commits, [{ text, isMerge: false }])).length === 0;
}
