import { suggestion } from '../base/suggest.ts';

/** The languages that kernel can tell, as ISO 639 codes, under each Unicode script in which they are written. */
export const LANGUAGES_BY_SCRIPT = {
  Latin:
    'en es pt fr de it af ay az bm bs ca cs da ee eo et fi fil gl ha hr ht hu id ig jv kg kr lg ln lt lv mg ms nb ng ' +
    'nl nn ny pl qu rn ro rw sc sg sk sl sn so sq sr ss st su sv sw tk tn tr ts uz ve vi wo xh yo za zu',
  Cyrillic: 'ru uk az be bg bs kk ky mk mn sr tg tk tt uz',
  Han: 'zh ja ko',
  Hiragana: 'ja',
  Katakana: 'ja',
  Hangul: 'ko',
  Arabic: 'ar fa ps ug ur',
  Devanagari: 'hi mr ne',
  Hebrew: 'he yi',
  Ethiopic: 'am ti',
  Armenian: 'hy',
  Bengali: 'bn',
  Georgian: 'ka',
  Greek: 'el',
  Gujarati: 'gu',
  Gurmukhi: 'pa',
  Kannada: 'kn',
  Khmer: 'km',
  Lao: 'lo',
  Malayalam: 'ml',
  Myanmar: 'my',
  Sinhala: 'si',
  Tamil: 'ta',
  Telugu: 'te',
  Thai: 'th',
  Tibetan: 'bo',
};

export type Script = keyof typeof LANGUAGES_BY_SCRIPT;

// Intl takes milliseconds to start, so the usual languages are named here.
const USUAL_NAMES = { en: 'English', es: 'Spanish', pt: 'Portuguese', fr: 'French', de: 'German', it: 'Italian' };
const NEAREST_KNOWN = new Map([
  ['no', 'nb'],
  ['zlm', 'ms'],
  ['norwegian', 'nb'],
  ['tagalog', 'fil'],
  ['farsi', 'fa'],
  ['mandarin', 'zh'],
  ['bengali', 'bn'],
]);

export function languagesIn(script: Script): string[] {
  return LANGUAGES_BY_SCRIPT[script].split(' ');
}

function allLanguages(): string[] {
  return Object.values(LANGUAGES_BY_SCRIPT).join(' ').split(' ');
}

let englishNames: Intl.DisplayNames | undefined;

export function languageName(code: string): string {
  if (code in USUAL_NAMES) return USUAL_NAMES[code as keyof typeof USUAL_NAMES];
  englishNames ??= new Intl.DisplayNames('en', { type: 'language' });
  return englishNames.of(code) ?? code;
}

/** The code of a language given by its ISO 639 code, a locale such as "pt_BR" or its English name, in any case. */
export function languageCode(given: string): string | undefined {
  const wanted = given.trim().toLowerCase();
  const known = allLanguages();
  const tag = /^([a-z]{2,3})(?:[-_.][\w.@-]+)?$/.exec(wanted)?.[1];
  if (tag && known.includes(tag)) return tag;
  const code = tag ? new Intl.Locale(tag).language : wanted;
  return NEAREST_KNOWN.get(code) ?? known.find((each) => each === code || languageName(each).toLowerCase() === code);
}

export function unknownLanguageMend(given: string): string {
  const close = given.length > 3 ? suggestion(given, allLanguages().map(languageName)) : '';
  const hint = close.includes('Did you mean') ? close : '';
  return `must be one language's code or English name, such as "en", "pt-BR" or "Spanish", not "${given}".${hint}`;
}
