import { isAccented, type Word } from './prose.ts';
import { lookUp, TABLE_LANGUAGES } from './word-table.ts';

/** The project's language and one of the table's, compared on one message. */
export interface Contest {
  project: string;
  rival: string;
  opening: Word;
  /** The project's language is written in Latin letters, yet the table lacks it. */
  isUncharted: boolean;
}

/** How readily other languages take an English word, by the kind of word. */
const LOAN = { grammar: 0.002, opening: 0.05, other: 0.15 };
/** How readily a message holds a word of any language at all. That bounds what one word can prove. */
const STRAY = { name: 0.2, unlisted: 0.02, other: 0.002 };
/** How readily the project's language, and it alone, is taken to hold a rival's word. */
const DOUBT = { letter: 0.1, short: 0.02, term: 0.05, quotedEnglish: 0.3, cognate: 0.02 };
const GRAMMAR_CHANCE = 1e-3;
const ROMANCE = ['es', 'pt', 'fr', 'it'];

/** Words that hold an English sentence together. Other languages borrow its nouns and verbs, but hardly these. */
const ENGLISH_GRAMMAR = new Set(
  `the an of to for with without from into in on at by as and or but not is are was be been it its this that these
  when if than then instead some more should can does we which while after before only also`.split(/\s+/),
);

export function chanceIn(language: string, word: Word): number {
  return lookUp(word.lower).chances[TABLE_LANGUAGES.indexOf(language)] ?? 0;
}

function highestChance(word: Word): number {
  return Math.max(...lookUp(word.lower).chances);
}

export function isWordOf(language: string, word: Word): boolean {
  return lookUp(word.lower).isListed && chanceIn(language, word) >= highestChance(word) / 20;
}

/** For a language that the table lacks: any word that the rival and English do not claim is likely its own. */
function unchartedChance(word: Word, rival: string): number {
  if (word.lower.length <= 2) return highestChance(word);
  if (!isWordOf(rival, word) && !isWordOf('en', word)) {
    return highestChance(word) * (chanceIn('en', word) === highestChance(word) ? 3 : 100);
  }
  // It may share the word, as far as two of the table's other languages do.
  const others = TABLE_LANGUAGES.filter((language) => language !== rival && language !== 'en');
  return others.map((language) => chanceIn(language, word)).sort((a, b) => b - a)[1] ?? 0;
}

/** A message that opens in the project's language may go on to name a foreign term. */
function opensInProject({ project, rival, opening }: Contest): boolean {
  const isKnown = lookUp(opening.lower).isListed && (project !== 'en' || chanceIn('en', opening) > 1e-5);
  return isKnown && chanceIn(project, opening) > (project === 'en' ? 5 : 50) * chanceIn(rival, opening);
}

function doubtShare(word: Word, contest: Contest): number {
  const { project, rival } = contest;
  if (rival === 'en') return opensInProject(contest) ? DOUBT.quotedEnglish : 0;
  // A letter or two may be a variable or a locale's code.
  if (!isAccented(word) && word.lower.length <= 2) return word.lower.length === 1 ? DOUBT.letter : DOUBT.short;
  if (word.lower.length <= 4 && chanceIn(rival, word) > GRAMMAR_CHANCE) return 0;
  if (project === 'en') return opensInProject(contest) ? DOUBT.term : 0;
  // A word that is listed in one Romance language may well exist in the next.
  const mayBeCognate = ROMANCE.includes(project) && ROMANCE.includes(rival) && !/[^a-záéíóú]/.test(word.lower);
  return mayBeCognate ? DOUBT.cognate : 0;
}

/** The chance of a word in a message, where `own` is its chance as a word of the message's language. */
function withBorrowing(language: string, word: Word, own: number, opening: Word): number {
  const isGrammar = ENGLISH_GRAMMAR.has(word.lower);
  const isOdd = !lookUp(word.lower).isListed && !isAccented(word);
  const strayShare = word.mayBeName ? STRAY.name : isOdd ? STRAY.unlisted : STRAY.other;
  const stray = isGrammar ? 0 : strayShare * highestChance(word);
  if (language === 'en') return own + stray;
  const loan = isGrammar ? LOAN.grammar : word === opening ? LOAN.opening : LOAN.other;
  return (1 - loan) * own + loan * chanceIn('en', word) + stray;
}

/** How much a word speaks for the rival and against the project's language, as the logarithm of the odds. */
export function logOdds(word: Word, contest: Contest): number {
  const { project, rival, opening, isUncharted } = contest;
  const theirs = chanceIn(rival, word);
  const ours =
    (isUncharted ? unchartedChance(word, rival) : chanceIn(project, word)) + doubtShare(word, contest) * theirs;
  return Math.log(withBorrowing(rival, word, theirs, opening) / withBorrowing(project, word, ours, opening));
}
