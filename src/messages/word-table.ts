import { fstatSync, openSync, readSync } from 'node:fs';
import { packagePath } from '../base/package.ts';

/**
 * The table that scripts/build-language-table.js makes. It is sorted Latin-1 text, searched where it lies, since
 * even reading all of it would cost more than the verdict. A line starts with its newline, then has a key, a space
 * and one byte a language: 33 plus four times the negative logarithm of a chance. A key is a word, or + and a run of
 * letters (< and > mark a word's edges), for which the chance is that of its last letter after the others.
 */
export const TABLE_LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'it'];

const LONGEST_RUN = 4;
const UNLISTED_SHARE = 0.1;
/** A letter such as ł is in none of the table's languages, and speaks most against English. */
const UNSEEN_LETTER = TABLE_LANGUAGES.map((language) => (language === 'en' ? 1e-6 : 1e-3));
const PAGE_SIZE = 2048;
const LONGEST_LINE = 128;

export interface WordChances {
  /** The chance that a word of running text is this one, in each of the table's languages. */
  chances: number[];
  isListed: boolean;
}

let table: { descriptor: number; pageCount: number } | undefined;
const pages = new Map<number, string>();
const known = new Map<string, WordChances>();
const buffer = Buffer.allocUnsafe(PAGE_SIZE + LONGEST_LINE);

function openTable() {
  const descriptor = openSync(packagePath('dist', 'languages.table'), 'r');
  return { descriptor, pageCount: Math.ceil(fstatSync(descriptor).size / PAGE_SIZE) };
}

/** A page from its first newline on. It runs into the next page, so that its last line is whole. */
function readPage(descriptor: number, number: number): string {
  let page = pages.get(number);
  if (page === undefined) {
    const text = buffer.toString('latin1', 0, readSync(descriptor, buffer, 0, buffer.length, number * PAGE_SIZE));
    page = text.slice(text.indexOf('\n'));
    pages.set(number, page);
  }
  return page;
}

function findRow(key: string): number[] | undefined {
  table ??= openTable();
  const wanted = `\n${key} `;
  let low = 0;
  let high = table.pageCount;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (readPage(table.descriptor, middle).slice(0, wanted.length) > wanted) high = middle;
    else low = middle;
  }
  const page = readPage(table.descriptor, low);
  const at = page.indexOf(wanted);
  if (at < 0) return undefined;
  return TABLE_LANGUAGES.map((_, column) => Math.exp((33 - page.charCodeAt(at + wanted.length + column)) / 4));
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
