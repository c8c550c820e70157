import catalogue from '../../../rules/prose.json';
import { plainText } from './plain-text.ts';

export interface Tic {
  line: number;
  column: number;
  text: string;
  kind: string;
  language: string;
  advice: string;
}

const WORD_START = String.raw`(?:(?<![\p{L}\d_-])|(?!\p{L}))`;
const WORD_END = String.raw`(?:(?![\p{L}\d_])|(?<!\p{L}))`;
const GAP = String.raw`(?:[^\S\n]{1,9}(?:\n[^\S\n]{0,9})?|\n[^\S\n]{0,9})`;

/** Both languages at once, since a document may hold both. A space in the catalogue also matches a line break. */
const PATTERNS = Object.entries(catalogue).flatMap(([kind, { advice, ...languages }]) =>
  Object.entries(languages).map(([language, phrases]) => {
    const source = phrases.join('|').replaceAll(' ', GAP);
    return { kind, language, advice, pattern: new RegExp(`${WORD_START}(?:${source})${WORD_END}`, 'gimu') };
  }),
);

export function findTics(saved: string): { words: number; tics: Tic[] } {
  const text = plainText(saved);
  const matches = PATTERNS.flatMap(({ pattern, ...about }) =>
    [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ about, found, index })),
  ).sort((a, b) => a.index - b.index || b.found.length - a.found.length);

  const tics: Tic[] = [];
  let [line, lineStart, lineEnd, end] = [1, 0, text.indexOf('\n'), 0];
  for (const { about, found, index } of matches) {
    if (index < end) continue;
    end = index + found.length;
    while (lineEnd >= 0 && lineEnd < index)
      [line, lineStart, lineEnd] = [line + 1, lineEnd + 1, text.indexOf('\n', lineEnd + 1)];
    tics.push({ line, column: index - lineStart + 1, text: found.replace(/[\s\u2063]+/g, ' '), ...about });
  }
  return { words: text.match(/[\p{L}\d]+(?:['.-][\p{L}\d]+)*/gu)?.length ?? 0, tics };
}
