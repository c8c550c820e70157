import * as v from 'valibot';
import { described, text } from './schema-parts.ts';

export const commitsSchema = v.strictObject({
  language: v.optional(described(v.pipe(text, v.toLowerCase()), 'The language of commit messages, such as "en".')),
  conventional: v.optional(described(v.boolean(), 'Messages follow Conventional Commits.')),
  commitlint: v.optional(described(v.boolean(), "Messages must pass the repository's own commitlint config.")),
  allow: v.optional(described(v.array(text), "The project's own words, which count for no language.")),
});

export type CommitsConfig = v.InferOutput<typeof commitsSchema>;
