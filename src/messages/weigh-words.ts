import { isAccented, type Word } from './prose.ts';
import { type Contest, chanceIn, isWordOf, logOdds } from './word-odds.ts';
import { lookUp, TABLE_LANGUAGES } from './word-table.ts';

/** The language that words seem to be in, where it can be named, and the words that show it, the plainest first. */
export interface Suspicion {
  language: string | undefined;
  witnesses: Word[];
}

/** How far a rival must lead, as the logarithm of the odds. */
const MARGIN = { english: 2.3, overEnglish: 2.7, uncharted: 9, other: 4.5 };
const MOST_FROM_NAMES = 3.5;
const COMMON_CHANCE = 3e-6;

/** Languages that share too many words with the table's Romance languages to be told from them without a list. */
const KIN_OF_THE_TABLE = ['ca', 'gl', 'sc'];

/** Programmers say these in every language, so they prove nothing by themselves. */
const JARGON = new Set(
  `bug bugfix build changelog commit deploy docs fix hotfix lint merge readme rebase refactor refactoring release
  test tests typo wip`.split(/\s+/),
);

function marginOf({ project, rival, isUncharted }: Contest): number {
  if (rival === 'en') return MARGIN.english;
  if (project === 'en') return MARGIN.overEnglish;
  return isUncharted ? MARGIN.uncharted : MARGIN.other;
}

/** One word could be a tool, a surname or a term of the trade, so it convicts only where that is unlikely. */
function convictsAlone(word: Word, rival: string): boolean {
  if (rival === 'en') return chanceIn('en', word) > COMMON_CHANCE && word.lower.length > 2;
  if (lookUp(word.lower).isListed) return word.lower.length >= (isAccented(word) ? 3 : 5);
  return isAccented(word) ? word.text === word.lower : word.lower.length >= 10;
}

function judge(words: readonly Word[], contest: Contest): (Suspicion & { excess: number }) | undefined {
  const { project, rival } = contest;
  const evidence = words.map((word) => ({ word, weight: logOdds(word, contest) }));
  const sum = (ofNames: boolean) =>
    evidence.reduce((total, { word, weight }) => (word.mayBeName === ofNames ? total + weight : total), 0);
  const excess = sum(false) + Math.min(sum(true), MOST_FROM_NAMES) - marginOf(contest);
  if (excess <= 0) return undefined;

  const telling = evidence.filter(({ weight }) => weight > 1).sort((a, b) => b.weight - a.weight);
  const witnesses = telling.map(({ word }) => word);
  const firm = witnesses.filter((word) => !word.mayBeName);
  // A name, or a word of two letters, is less than half a witness.
  const count = witnesses.reduce((total, word) => total + (word.lower.length > 2 && !word.mayBeName ? 1 : 0.4), 0);
  if ((count < 2 || firm.length === 0) && !firm.some((word) => convictsAlone(word, rival))) return undefined;

  const unborrowed = words.filter((word) => word.lower.length > 2 && (rival === 'en' || !isWordOf('en', word)));
  const isNamed = unborrowed.filter((word) => isWordOf(rival, word)).length * 2 >= unborrowed.length;
  // Spelling alone tells English from the rest, but not the rest from each other.
  if (!isNamed && project !== 'en') return undefined;
  return { excess, witnesses, language: isNamed ? rival : undefined };
}

/** Compares the project's language, which the table may lack, with each of the table's. The words are Latin. */
export function suspectByTable(words: readonly Word[], project: string, writesLatin: boolean): Suspicion | undefined {
  const [opening] = words;
  if (!opening || words.every((word) => JARGON.has(word.lower))) return undefined;
  const isUncharted = writesLatin && !TABLE_LANGUAGES.includes(project);
  const rivals = KIN_OF_THE_TABLE.includes(project) ? ['en', 'de'] : TABLE_LANGUAGES;
  // A rival needs a word of its own to win, which spares most of the work on a good message.
  const suspicions = rivals
    .filter((rival) => words.some((word) => chanceIn(rival, word) > 2 * chanceIn(project, word)))
    .flatMap((rival) => judge(words, { project, rival, opening, isUncharted }) ?? []);
  return suspicions.sort((a, b) => b.excess - a.excess)[0];
}
