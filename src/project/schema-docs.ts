import * as v from 'valibot';
import { choice, described, name, text } from './schema-parts.ts';

export const DOCS_LANGUAGES = ['en', 'es'] as const;
export type DocsLanguage = (typeof DOCS_LANGUAGES)[number];

/** The docs home's own folders. A code repository's folder lies beside them, so it cannot take their names. */
const HOME_FOLDERS = [
  ...['product', 'architecture', 'context', 'references', 'plans', 'sessions', 'handoffs', 'memory'],
  ...['tasks', 'decisions', 'skills'],
];

const plainFolder = (path: string) => path.replaceAll('\\', '/').replace(/^(?:\.\/)+|\/+$/g, '');

export const docsFolderSchema = v.pipe(
  text,
  v.description("The docs home: a folder of this repository, given from the repository's root."),
  v.transform(plainFolder),
  v.check(
    (path) => !/^[a-z]:/i.test(path) && path.split('/').every((part) => !/^(?:\.{0,2}|\.git)$/i.test(part)),
    'must be a folder inside the repository; for a docs repository run: kernel init --docs PATH',
  ),
);

export const repoNameSchema = v.pipe(
  v.string(),
  v.regex(/^\w[\w.-]*$/, 'must be a name of letters, digits, ".", "_" and "-"'),
  v.check((given) => !HOME_FOLDERS.includes(given.toLowerCase()), 'is a folder of the docs home; choose another name'),
);

export const repoPlaceEntries = {
  url: v.optional(described(text, 'Where `kernel docs sync` clones it from.')),
  path: v.optional(described(text, 'Its folder, from the docs repository. Default: ../NAME.')),
};

export const deploySchema = v.record(
  name,
  v.strictObject({
    run: described(text, 'The shell command that deploys.'),
    timeout: v.optional(
      described(v.pipe(v.number(), v.gtValue(0), v.maxValue(86_400)), 'Seconds until it is stopped. Default: never.'),
    ),
  }),
);

export const docsSettingEntries = {
  name: v.optional(described(text, "The project's name, for generated text.")),
  docsLanguage: v.optional(described(choice(DOCS_LANGUAGES), 'The language of the docs. Default: en.')),
  docsUrl: v.optional(described(text, 'In a docs repository: where teammates clone it from.')),
};
