import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '../base/text.ts';
import type { Repo } from '../git/repo.ts';
import { checkMessages, storedMessage } from '../messages/messages.ts';
import type { CommitsConfig } from '../project/schema-commits.ts';
import { commitOptions } from './git-command.ts';
import { MESSAGE_FILE } from './pass.ts';

/** Reading a pipe would take the message away from git. */
function fileText(name: string): string | undefined {
  const path = resolve(process.env.GIT_PREFIX ?? '', name);
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readText(path) : undefined;
}

/** What git will hand to commit-msg for its -m and -F options. */
function expectedMessage(): string | undefined {
  const { message, file } = commitOptions();
  const paragraphs = (typeof file === 'string' ? [fileText(file)] : message).filter((text) => typeof text === 'string');
  return paragraphs.length > 0 ? `${paragraphs.map((paragraph) => paragraph.trimEnd()).join('\n\n')}\n` : undefined;
}

/**
 * Judges a message given on the command line while pre-commit waits for git anyway, and keeps it if it is good.
 * The commit-msg shim starts no Node for a message with exactly these bytes, so a wrong guess costs only time.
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
