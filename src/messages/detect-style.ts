import type { CommitsConfig } from '../project/schema-commits.ts';
import { typeOf, USUAL_TYPES } from './conventional.ts';
import { isGenerated } from './generated.ts';
import { suspectQuickly, unexplained } from './language.ts';
import { isLatin, type Word, wordsOf } from './prose.ts';

/** What forges and bots write, in English whatever the team speaks. Only subjects are at hand, so merges go by shape. */
const BY_MACHINE =
  /^(?:Merged? (?:branch|remote-tracking|pull request|tag|commit|PR|in) |(?:initial|first) commit$|Add files via upload$|(?:Create|Update|Delete) \S+\.\w+$|(?:\S+: )?bump \S+ from \S+ to )/i;
const FEWEST_SUBJECTS = 3;
const MOST_STRAYS = 0.1;

function share<Item>(items: readonly Item[], test: (item: Item) => unknown): number {
  return items.filter(test).length / Math.max(1, items.length);
}

function detectLanguage(subjects: readonly Word[][]): string | undefined {
  const againstEnglish = subjects.map((words) => suspectQuickly(words, 'en'));
  const isStrange = (words: Word[]) => words.length > 2 && unexplained(words.filter(isLatin), 'en').length > 0;
  if (share(subjects, (words) => suspectQuickly(words, 'en') || isStrange(words)) <= MOST_STRAYS) return 'en';
  const named = againstEnglish.flatMap((suspicion) => suspicion?.language ?? []);
  return [...new Set(named)].find(
    (language) =>
      named.filter((each) => each === language).length >= Math.max(FEWEST_SUBJECTS, subjects.length / 2) &&
      share(subjects, (words) => suspectQuickly(words, language)) <= MOST_STRAYS,
  );
}

function detectConvention(subjects: readonly string[]): CommitsConfig {
  const types = subjects.flatMap((subject) => typeOf(subject) ?? []);
  // Many projects start a subject with an area, as in "parser: accept tabs". Only the usual types tell the two apart.
  const isClear =
    types.length >= Math.max(FEWEST_SUBJECTS, subjects.length * (1 - MOST_STRAYS)) &&
    share(types, (type) => USUAL_TYPES.includes(type)) >= 2 / 3;
  if (!isClear) return {};
  const extra = [...new Set(types)].filter((type) => !USUAL_TYPES.includes(type)).sort();
  return { conventional: true, ...(extra.length > 0 && { types: extra }) };
}

/** The language and convention that recent subjects clearly keep to. Where in doubt, it sets nothing. */
export function detectCommitStyle(subjects: readonly string[]): CommitsConfig {
  const written = subjects.filter((subject) => subject.trim() && !isGenerated(subject) && !BY_MACHINE.test(subject));
  const language = detectLanguage(written.map(wordsOf).filter((words) => words.length > 0));
  return { ...(language && { language }), ...detectConvention(written) };
}
