import { LANGUAGES_BY_SCRIPT, languagesIn, type Script } from '../project/languages.ts';
import { isLatin, type Word } from './prose.ts';
import type { Suspicion } from './weigh-words.ts';

const SCRIPTS = Object.keys(LANGUAGES_BY_SCRIPT) as Script[];
const KANA: readonly Script[] = ['Hiragana', 'Katakana'];
/** Scripts that put no spaces between words, and about how many letters make a word. */
const LETTERS_A_WORD: Partial<Record<Script, number>> = { Han: 2, Hiragana: 2, Katakana: 3, Thai: 4, Lao: 4, Khmer: 4 };
const patterns = new Map<Script, RegExp>();

function isIn(script: Script, text: string): boolean {
  const pattern = patterns.get(script) ?? new RegExp(`\\p{Script=${script}}`, 'u');
  patterns.set(script, pattern);
  return pattern.test(text);
}

/** Japanese mixes scripts within a word, and its kana are what tells it from Chinese. */
export function scriptOf(word: Word): Script | undefined {
  if (isLatin(word)) return 'Latin';
  const mayHaveKana = /[\u3040-\u30ff]/.test(word.text);
  return (mayHaveKana ? KANA : SCRIPTS).find((script) => isIn(script, word.text));
}

export function isWrittenIn(language: string, script: Script | undefined): boolean {
  return script !== undefined && languagesIn(script).includes(language);
}

/** How many words some text amounts to. One letter is none: it is a symbol such as π. */
export function amount(words: readonly Word[]): number {
  return words.reduce((total, word) => {
    const letters = LETTERS_A_WORD[scriptOf(word) ?? 'Latin'];
    return total + (letters ? word.text.length / letters : Math.min(1, word.text.length - 1));
  }, 0);
}

/** The one language that the words' script allows, if there is just one. */
function languageOfScript(words: readonly Word[]): string | undefined {
  const scripts = words.flatMap((word) => scriptOf(word) ?? []).filter((script) => script !== 'Latin');
  if (scripts.some((script) => KANA.includes(script))) return 'ja';
  const [script] = scripts;
  const languages = script ? languagesIn(script) : [];
  return script === 'Han' || languages.length === 1 ? languages[0] : undefined;
}

/** Suspects text that is mostly in a script that is neither the language's own nor Latin, which code is written in. */
export function suspectByScript(words: readonly Word[], language: string): Suspicion | undefined {
  const isForeign = (word: Word) => {
    const script = scriptOf(word);
    return script !== undefined && script !== 'Latin' && !isWrittenIn(language, script);
  };
  const witnesses = words.filter(isForeign);
  const [opening] = words;
  if (!opening || witnesses.length === 0) return undefined;
  const [foreign, rest] = [amount(witnesses), amount(words.filter((word) => !isForeign(word)))];
  // A sentence that opens in the project's script may be about foreign text: a name, a label, a translation.
  const isMostlyForeign = isForeign(opening) ? foreign >= Math.max(1, rest * 0.75) : foreign > Math.max(2, rest);
  return isMostlyForeign ? { language: languageOfScript(witnesses), witnesses } : undefined;
}
