import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { decode } from '../base/text.ts';
import type { Repo } from '../git/repo.ts';
import { tidy } from './generated.ts';

type Place = Pick<Repo, 'root' | 'gitDir'>;

interface Settings {
  cleanup?: string;
  comment?: string;
  encoding?: string;
}

const SETTINGS: Record<string, keyof Settings> = {
  'commit.cleanup': 'cleanup',
  'core.commentchar': 'comment',
  'core.commentstring': 'comment',
  'i18n.commitencoding': 'encoding',
};
const SCISSORS = ' ------------------------ >8 ------------------------';
/** What could be a comment. A list's dash or star is taken for one only after an editor. */
const MAY_BE_COMMENT = { edited: /^[^\w\s]/m, given: /^[!#$%&+/:;<=>?@\\^|~]/m };
/** Git's own advice, which has a bare comment character on one of its lines, ends the file or meets the scissors. */
const ADVICE = /^([!#$%&:;@^|])\n(?:\1.*\n)*(?:\n*$(?![\s\S])|\1 -+ >8 -+$)/m;

async function readSettings(repo: Place): Promise<Settings> {
  const { askGit, fields } = await import('../git/run.ts');
  const listed = await askGit(repo, ['config', '-z', '--get-regexp', `^(${Object.keys(SETTINGS).join('|')})$`]);
  const entries = fields(listed ?? '').map((entry) => entry.split('\n'));
  return Object.fromEntries(entries.map(([key = '', value]) => [SETTINGS[key], value]));
}

/** Git itself reads bytes that are not UTF-8 as Latin-1, unless it is told their encoding. */
function decodeAs(bytes: Buffer, encoding = 'latin1'): string {
  try {
    return new TextDecoder(encoding).decode(bytes);
  } catch {
    return bytes.toString('latin1');
  }
}

/** With `auto`, git chose a character that the message did not use, and shows it only in what it added. */
function commentMark(setting: string | undefined, text: string): string | undefined {
  if (setting?.toLowerCase() !== 'auto') return setting ?? '#';
  return ADVICE.exec(text)?.[1] ?? /^(.) -+ >8 -+$/m.exec(text)?.[1];
}

function cleanUp(text: string, { cleanup = 'default', comment }: Settings, isEdited: boolean): string {
  const mark = commentMark(comment, text);
  if (mark === undefined) return text;
  const lines = text.split('\n');
  const cut = isEdited ? lines.indexOf(mark + SCISSORS) : -1;
  const dropsComments = cleanup === 'strip' || (cleanup === 'default' && isEdited);
  return lines
    .slice(0, cut < 0 ? undefined : cut)
    .filter((line) => !(dropsComments && line.startsWith(mark)))
    .join('\n');
}

/** The text that git will store from the file that it hands to the commit-msg hook. */
export async function storedMessage(repo: Place, file: string): Promise<string> {
  const bytes = readFileSync(file);
  // The diff of `commit -v` may be in any encoding.
  const written = bytes.includes(SCISSORS) ? bytes.subarray(0, bytes.indexOf(SCISSORS)) : bytes;
  let settings = isUtf8(written) ? undefined : await readSettings(repo);
  const text = (settings ? decodeAs(bytes, settings.encoding) : decode(bytes)).replaceAll('\r\n', '\n');
  // Git sets GIT_EDITOR to a colon when it opens no editor, but so do people who want none opened.
  const isEdited = process.env.GIT_EDITOR !== ':' || ADVICE.test(text);
  if (!MAY_BE_COMMENT[isEdited ? 'edited' : 'given'].test(text)) return tidy(text);
  settings ??= await readSettings(repo);
  return tidy(cleanUp(text, settings, isEdited));
}
