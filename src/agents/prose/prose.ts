import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { Failure } from '../../base/failure.ts';
import { type Next, retryAfter } from '../../base/next.ts';
import { decode, unlessMissing } from '../../base/text.ts';
import { findTics, type Tic } from './tics.ts';

interface ProseReport {
  path: string;
  words: number;
  /** Per 1,000 words. */
  rate: number;
  ok: boolean;
  findings: Tic[];
}

const LARGEST_MB = 5;
/** A shorter text is judged as if it had this many words, so that one slip does not fail a paragraph. */
const SHORTEST = 250;

function readProse(path: string): string {
  const unusable = (cause: string, next: Next = 'kernel prose <Markdown or text files>') =>
    new Failure('usage', `${path} ${cause}.`, next);
  const found = unlessMissing(() => statSync(path));
  if (!found) throw unusable('does not exist');
  if (found.isDirectory()) throw unusable('is a folder');
  if (found.size > LARGEST_MB * 2 ** 20) throw unusable(`is larger than ${LARGEST_MB} MB`, retryAfter('split it'));
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw unusable('is not UTF-8 text', retryAfter('save it as UTF-8'));
  return decode(bytes);
}

export function measureProse(paths: readonly string[], threshold: number): ProseReport[] {
  return paths.map((path) => {
    const { words, tics } = findTics(readProse(path));
    const rate = Math.round((tics.length * 10_000) / Math.max(words, 1)) / 10;
    return { path, words, rate, ok: (tics.length * 1000) / Math.max(words, SHORTEST) <= threshold, findings: tics };
  });
}
