import type { CommitsConfig } from '../project/schema-commits.ts';
import { typeOf, USUAL_TYPES } from './conventional.ts';
import { isGenerated } from './generated.ts';
import { suspectQuickly, unexplained } from './language.ts';
import { isLatin, type Word, wordsOf } from './prose.ts';
import { isWordOf } from './word-odds.ts';

/** What forges and bots write, in English whatever the team speaks. Only subjects are at hand, so merges go by shape. */
const BY_MACHINE =
  /^(?:Merged? (?:branch|remote-tracking|pull request|tag|commit|PR|in) |(?:initial|first) commit$|Add files via upload$|(?:Create|Update|Delete) \S+\.\w+$|(?:\S+: )?bump \S+ from \S+ to )/i;
const FEWEST_SUBJECTS = 3;
const FEWEST_WORDS_FOR_FRANC = 30;
const LONG_HISTORY = 30;
const MOST_STRAYS = 0.1;

function share<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.filter(test).length / Math.max(1, items.length);
}

/** The language of subjects that are not English. franc names those that neither script nor table can. */
async function foreignLanguage(subjects: readonly Word[][]): Promise<string | undefined> {
  const named = subjects.flatMap((words) => suspectQuickly(words, 'en')?.language ?? []);
  const leader = named.find((language) => named.filter((each) => each === language).length > subjects.length / 2);
  const words = subjects.flat().filter((word) => !isLatin(word) || !isWordOf('en', word) || word.lower.length < 4);
  // A Japanese subject may do without kana.
  if (leader === 'zh' && named.includes('ja')) return 'ja';
  if (leader || words.length < FEWEST_WORDS_FOR_FRANC) return leader;
  return (await import('./ask-franc.ts')).likeliestLanguage(words);
}

async function detectLanguage(subjects: readonly Word[][]): Promise<string | undefined> {
  const isStrange = (words: Word[]) => words.length > 2 && unexplained(words.filter(isLatin), 'en').length > 0;
  const foreign = subjects.filter((words) => suspectQuickly(words, 'en') || isStrange(words));
  if (foreign.length <= subjects.length * MOST_STRAYS) return 'en';
  if (foreign.length < Math.max(FEWEST_SUBJECTS, subjects.length / 2)) return undefined;
  const language = await foreignLanguage(foreign);
  return language && share(subjects, (words) => suspectQuickly(words, language)) <= MOST_STRAYS ? language : undefined;
}

function detectConvention(subjects: readonly string[]): CommitsConfig {
  const types = subjects.flatMap((subject) => typeOf(subject) ?? []);
  // Many projects start a subject with an area, as in "parser: accept tabs". Only the usual types tell the two apart.
  const isClear =
    types.length >= Math.max(FEWEST_SUBJECTS, subjects.length * (1 - MOST_STRAYS)) &&
    share(types, (type) => USUAL_TYPES.includes(type)) >= 2 / 3;
  if (!isClear) return {};
  // In a long history, a type that was used once is a slip.
  const isInUse = (type: string) => types.length < LONG_HISTORY || types.indexOf(type) !== types.lastIndexOf(type);
  const extra = [...new Set(types)].filter((type) => !USUAL_TYPES.includes(type) && isInUse(type)).sort();
  return { conventional: true, ...(extra.length > 0 && { types: extra }) };
}

/** The language and convention that recent subjects clearly keep to. Where in doubt, it sets nothing. */
export async function detectCommitStyle(subjects: readonly string[]): Promise<CommitsConfig> {
  const written = subjects.filter((subject) => subject.trim() && !isGenerated(subject) && !BY_MACHINE.test(subject));
  const language = await detectLanguage(written.map(wordsOf).filter((words) => words.length > 0));
  return { ...(language && { language }), ...detectConvention(written) };
}
