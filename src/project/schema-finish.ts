import * as v from 'valibot';
import { choice, described } from './schema-parts.ts';

const address = v.pipe(
  v.string(),
  v.url(),
  v.regex(/^https?:\/\/[^@]+$/i, 'must be an http(s) address without a login'),
);

export const finishSchema = v.strictObject({
  merge: v.optional(described(v.boolean(), '`finish --merge` may land sealed work on the default branch.')),
  forge: v.optional(
    described(
      choice(['github', 'gitlab', 'gitea', 'forgejo', 'none']),
      "The kind of forge. Default: told by the remote's host.",
    ),
  ),
  url: v.optional(described(address, "The forge's web address, where the remote's URL does not tell it.")),
});
