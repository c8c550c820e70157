import { francAll } from 'franc';
import { languageCode } from '../project/languages.ts';
import type { Word } from './prose.ts';

/** Among all of franc's languages some obscure one always fits by chance, so only widely used ones are rivals. */
const RIVALS = 'en es pt fr de it nl pl tr id vi cs ro sv da fi hu hr ca ru uk bg sr ar fa ur hi he am my'.split(' ');

/** Languages so alike that franc cannot tell them apart in a few sentences. */
const LOOKALIKES = [
  'es gl ca pt it',
  'da nb nn sv',
  'bs hr sr sl',
  'cs sk',
  'id ms jv su',
  'nl af',
  'tr az',
  'bg mk sr',
  'hi mr ne',
];

/** How far a rival's score must lead. The fewer the words, the more the scores spread by chance. */
const MARGIN = { always: 0.1, overWords: 2.5 };

const codes = new Map<string, string | undefined>();

function codeOf(francCode: string): string | undefined {
  if (!codes.has(francCode)) codes.set(francCode, languageCode(francCode));
  return codes.get(francCode);
}

/** The widely used languages and the project's own, the likeliest first, each with a score that is 1 at best. */
function rankLanguages(words: readonly Word[], language?: string): [language: string, score: number][] {
  return francAll(words.map((word) => word.lower).join(' ')).flatMap(([francCode, score]) => {
    const code = codeOf(francCode);
    return code && (code === language || RIVALS.includes(code)) ? [[code, score]] : [];
  });
}

/** For text of many sentences, on which franc is seldom wrong. */
export function likeliestLanguage(words: readonly Word[]): string | undefined {
  return rankLanguages(words)[0]?.[0];
}

/** The language that franc clearly prefers to the project's. */
export function francRival(words: readonly Word[], language: string): string | undefined {
  const ranked = rankLanguages(words, language);
  const [rival, best] = ranked[0] ?? [];
  const own = ranked.find(([code]) => code === language)?.[1];
  if (!rival || !best || own === undefined) return undefined;
  if (LOOKALIKES.some((group) => [rival, language].every((code) => group.split(' ').includes(code)))) return undefined;
  return best - own > MARGIN.always + MARGIN.overWords / words.length ? rival : undefined;
}
