import { fstatSync, openSync, readSync } from 'node:fs';
import { packagePath } from '../base/package.ts';

/**
 * The table that scripts/build-language-table.js makes. It is sorted Latin-1 text, searched where it lies, since
 * even reading all of it would cost more than the verdict. A line is a key, a space and one byte a language: 33 plus four
 * times the negative logarithm of a chance. A key is a word, or + and a run of letters (< and > mark a word's
 * edges), for which the chance is that of its last letter after the others.
 */
export const TABLE_LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'it'];

const LONGEST_RUN = 4;
const UNLISTED_SHARE = 0.1;
/** A letter such as ł is in none of the table's languages, and speaks most against English. */
const UNSEEN_LETTER = TABLE_LANGUAGES.map((language) => (language === 'en' ? 1e-6 : 1e-3));
const NEWLINE = 10;
const PAGE_SIZE = 4096;

export interface WordChances {
  /** The chance that a word of running text is this one, in each of the table's languages. */
  chances: number[];
  isListed: boolean;
}

let table: { descriptor: number; size: number } | undefined;
const pages: Buffer[] = [];
const known = new Map<string, WordChances>();

function openTable() {
  const descriptor = openSync(packagePath('dist', 'languages.table'), 'r');
  return { descriptor, size: fstatSync(descriptor).size };
}

/** Beyond the end of the table every byte is a newline. */
function byteAt(descriptor: number, offset: number): number {
  const number = Math.floor(offset / PAGE_SIZE);
  let page = pages[number];
  if (!page) {
    page = Buffer.alloc(PAGE_SIZE, NEWLINE);
    readSync(descriptor, page, 0, PAGE_SIZE, number * PAGE_SIZE);
    pages[number] = page;
  }
  return page[offset % PAGE_SIZE] ?? NEWLINE;
}

function findRow(key: string): number[] | undefined {
  table ??= openTable();
  const { descriptor, size } = table;
  const wanted = `${key} `;
  let [low, high] = [0, size];
  while (low < high) {
    let start = (low + high) >> 1;
    while (start > low && byteAt(descriptor, start - 1) !== NEWLINE) start--;
    let at = start;
    while (byteAt(descriptor, at) === wanted.charCodeAt(at - start)) at++;
    if (at - start === wanted.length) {
      return TABLE_LANGUAGES.map((_, column) => Math.exp((33 - byteAt(descriptor, at + column)) / 4));
    }
    if (byteAt(descriptor, at) > wanted.charCodeAt(at - start)) high = start;
    else {
      while (byteAt(descriptor, at) !== NEWLINE) at++;
      low = at + 1;
    }
  }
  return undefined;
}

function spellingChances(word: string): number[] {
  const marked = `<${word}>`;
  let chances = TABLE_LANGUAGES.map(() => UNLISTED_SHARE);
  for (let end = 2; end <= marked.length; end++) {
    let row: number[] | undefined;
    for (let start = Math.max(0, end - LONGEST_RUN); !row && start < end; start++) {
      row = findRow(`+${marked.slice(start, end)}`);
    }
    chances = chances.map((chance, language) => chance * ((row ?? UNSEEN_LETTER)[language] ?? 1));
  }
  return chances;
}

/** `word` is in lower case. One that no list holds is judged by its spelling. */
export function lookUp(word: string): WordChances {
  let entry = known.get(word);
  if (!entry) {
    const listed = findRow(word);
    entry = { chances: listed ?? spellingChances(word), isListed: listed !== undefined };
    known.set(word, entry);
  }
  return entry;
}
