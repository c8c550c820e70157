import { languageName } from '../project/languages.ts';
import { isLatin, paragraphsOf, type Word, wordsOf } from './prose.ts';
import { amount, isWrittenIn, scriptOf, suspectByScript } from './weigh-scripts.ts';
import { type Suspicion, suspectByTable } from './weigh-words.ts';
import { isWordOf } from './word-odds.ts';
import { TABLE_LANGUAGES } from './word-table.ts';

/** franc needs more words to find fault with a language than to name one that the table cannot explain. */
const FEWEST_FOR_FRANC = { unexplained: 5, unaided: 12 };
const FEWEST_IN_BODY = 8;
const MOST_JUDGED = 120;
const MOST_UNEXPLAINED = 0.6;

/** The words that the table does not know as the language's own, where they are most of the text. */
export function unexplained(words: readonly Word[], language: string): Word[] {
  const long = words.filter((word) => word.lower.length > 2);
  const strange = long.filter((word) => !isWordOf(language, word) && !isWordOf('en', word));
  return strange.length > MOST_UNEXPLAINED * long.length ? strange : [];
}

function inOwnScript(words: readonly Word[], language: string): Word[] {
  return words.filter((word) => !isLatin(word) && isWrittenIn(language, scriptOf(word)));
}

/** By script and by the table, without franc. */
export function suspectQuickly(words: readonly Word[], language: string): Suspicion | undefined {
  const byScript = suspectByScript(words, language);
  if (byScript || inOwnScript(words, language).length > 0) return byScript;
  return suspectByTable(words.filter(isLatin), language, isWrittenIn(language, 'Latin'));
}

/** The words to show to franc: none where the table vouches for them, and no English loans, which would mislead it. */
function wordsForFranc(words: readonly Word[], language: string): Word[] {
  const plain = words.filter((word) => !word.mayBeName);
  const latin = plain.filter(isLatin);
  if (TABLE_LANGUAGES.includes(language)) return unexplained(latin, language).length > 0 ? latin : [];
  const native = inOwnScript(plain, language);
  if (native.length > 0 || !isWrittenIn(language, 'Latin')) return native;
  return latin.filter((word) => word.lower.length < 4 || !isWordOf('en', word));
}

/** Undefined where the words are in the language, or leave room for doubt. */
async function suspect(words: readonly Word[], language: string): Promise<Suspicion | undefined> {
  const quick = suspectQuickly(words, language);
  const fewest = FEWEST_FOR_FRANC[TABLE_LANGUAGES.includes(language) ? 'unexplained' : 'unaided'];
  const asked = quick?.language || words.length < fewest ? [] : wordsForFranc(words, language);
  if (asked.length < fewest) return quick;
  const rival = (await import('./ask-franc.ts')).francRival(asked, language);
  // The table knows its own languages better than franc does, and has had its say.
  if (!rival || TABLE_LANGUAGES.includes(rival)) return quick;
  return { language: rival, witnesses: asked.filter((word) => word.lower.length > 2) };
}

/** A body often quotes foreign text, so it is suspected only when none of its longer paragraphs passes. */
async function suspectBody(paragraphs: readonly Word[][], language: string): Promise<Suspicion | undefined> {
  const words = paragraphs.flat().slice(0, MOST_JUDGED);
  const suspicion = amount(words) < FEWEST_IN_BODY ? undefined : await suspect(words, language);
  if (!suspicion || amount(suspicion.witnesses) < amount(words) / 2) return undefined;
  for (const paragraph of paragraphs) {
    if (amount(paragraph) >= FEWEST_IN_BODY && !(await suspect(paragraph, language))) return undefined;
  }
  return suspicion;
}

function describe(part: string, { language: rival, witnesses }: Suspicion, language: string): string {
  const shown = [...new Set(witnesses.map(({ text }) => `"${text.slice(0, 24)}"`))].slice(0, 3).join(', ');
  const seems = rival ? `looks ${languageName(rival)}` : `does not look ${languageName(language)}`;
  return `The ${part} ${seems} (${shown}); this project commits in ${languageName(language)}.`;
}

/** Says why a message is not in the language, or nothing. The words in `allow` count for no language. */
export function languageJudge(language: string, allow: readonly string[] = []) {
  const allowed = new Set(allow.flatMap((entry) => wordsOf(entry.toLowerCase())).map((word) => word.lower));
  const counted = (words: Word[]) => words.filter((word) => !allowed.has(word.lower));
  return async (text: string): Promise<string | undefined> => {
    const [subject = '', ...body] = text.split('\n');
    const inSubject = await suspect(counted(wordsOf(subject)), language);
    if (inSubject) return describe('message', inSubject, language);
    const inBody = body.length > 0 && (await suspectBody(paragraphsOf(body.join('\n')).map(counted), language));
    return inBody ? describe("message's body", inBody, language) : undefined;
  };
}
