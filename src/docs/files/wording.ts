import en from '../../../templates/docs/en/words.json';
import es from '../../../templates/docs/es/words.json';
import { packagePath } from '../../base/package.ts';
import { readText } from '../../base/text.ts';
import type { Config } from '../../project/schema.ts';

type Values = Record<string, string | number>;
export type Word = keyof typeof en;

/** One pass, so that a value which looks like a placeholder stays as it is. Other placeholders are for people. */
function fill(template: string, values: Values): string {
  return template.replace(/\{\{(\w+)\}\}/g, (whole, key) => (Object.hasOwn(values, key) ? String(values[key]) : whole));
}

/** The text that kernel writes into a project's docs, in their language. */
export function wordingOf({ docsLanguage: language = 'en' }: Config) {
  const words: Record<Word, string> = { en, es }[language];
  return {
    language,
    say: (word: Word, values: Values = {}) => fill(words[word], values),
    template: (path: string, values: Values) =>
      fill(readText(packagePath('templates', 'docs', language, path)) ?? '', values),
  };
}

export type Wording = ReturnType<typeof wordingOf>;
