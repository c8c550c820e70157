import * as v from 'valibot';
import { choice, described, name } from './schema-parts.ts';

export const agentsSchema = v.strictObject({
  clients: v.optional(
    described(
      v.array(choice(['claude', 'codex', 'cursor'] as const)),
      'The clients that get files. Default: all three.',
    ),
  ),
  skip: v.optional(described(v.array(name), 'Skills, roles and rule sets that are not installed.')),
});
