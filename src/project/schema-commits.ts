import * as v from 'valibot';
import { languageCode, unknownLanguageMend } from './languages.ts';
import { described, text } from './schema-parts.ts';

const language = v.pipe(
  v.string(),
  v.description('The language of commit messages: a code such as "en" or "pt-BR", or its English name.'),
  v.rawTransform(({ dataset, addIssue, NEVER }) => {
    const code = languageCode(dataset.value);
    if (!code) addIssue({ message: unknownLanguageMend(dataset.value) });
    return code ?? NEVER;
  }),
);

const type = v.pipe(v.string(), v.regex(/^[^\s():!,]+$/, 'must be one word, such as "deps"'));

export const commitsSchema = v.strictObject({
  language: v.optional(language),
  conventional: v.optional(described(v.boolean(), 'Messages follow Conventional Commits.')),
  types: v.optional(described(v.array(type), 'Conventional types that the project uses besides the usual ones.')),
  commitlint: v.optional(described(v.boolean(), "Messages must pass the repository's own commitlint config.")),
  allow: v.optional(described(v.array(text), "The project's own words, which count for no language.")),
});

export type CommitsConfig = v.InferOutput<typeof commitsSchema>;
