import * as v from 'valibot';
import { described, globs, text } from './schema-parts.ts';

export const diffSchema = v.strictObject({
  allow: v.optional(described(globs, 'Paths that the diff check passes over.')),
});

export const ruleSchema = v.variant('rule', [
  v.strictObject({ rule: v.literal('forbid'), files: v.optional(globs), pattern: text, message: v.optional(text) }),
]);

export type RuleConfig = v.InferOutput<typeof ruleSchema>;
