import * as v from 'valibot';
import { described, globs, text } from './schema-parts.ts';

const allowed = (what: string) => v.optional(described(globs, `Paths that may hold ${what}.`));

export const diffSchema = v.strictObject({
  maxFileMB: v.optional(described(v.pipe(v.number(), v.gtValue(0)), 'The largest file, in megabytes. Default: 5.')),
  allow: v.optional(
    v.strictObject({
      'conflict-marker': allowed('conflict markers'),
      secret: allowed('what looks like a token or a password'),
      'private-key': allowed('private keys'),
      'env-file': allowed('.env files'),
      'large-file': allowed('files above the limit'),
      'focused-test': allowed('focused tests'),
    }),
  ),
});

export type DiffKind = keyof NonNullable<v.InferOutput<typeof diffSchema>['allow']>;

/** Unicode mode gives `\p{L}` its meaning, but refuses harmless escapes such as `\-`, which the plain mode takes. */
export function compilePattern(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch {
    return new RegExp(source, flags);
  }
}

function patternFault(source: string): string | undefined {
  if (source.includes('\b')) return 'holds a backspace; in JSON a word boundary is written \\\\b';
  if (source.startsWith('(?i)')) return 'cannot start with (?i); set "ignoreCase": true';
  try {
    compilePattern(source);
    return undefined;
  } catch (error) {
    return `is not a regular expression: ${String(error).split(': ').at(-1)?.toLowerCase()}`;
  }
}

const pattern = v.pipe(
  text,
  v.check(
    (source) => !patternFault(source),
    (issue) => patternFault(issue.input) ?? '',
  ),
);
const someGlobs = v.pipe(globs, v.minLength(1, 'must not be empty'));
const files = described(someGlobs, 'The files that the rule is about.');
const ignoreCase = v.optional(described(v.boolean(), 'The pattern matches in any letter case.'));
const message = v.optional(described(text, 'What a finding says, in your own words.'));

const rule = <const Name extends string, Entries extends v.ObjectEntries>(name: Name, entries: Entries) =>
  v.strictObject({ rule: v.literal(name), ...entries, message });

export const ruleSchema = v.variant('rule', [
  rule('no-comments', {
    files: v.optional(files),
    allow: v.optional(described(v.array(text), 'Comments that start with one of these are allowed, such as "/**".')),
  }),
  rule('imports', {
    files: v.optional(files),
    forbid: described(someGlobs, 'Paths and packages that these files must not import. "!" makes an exception.'),
    allowTypes: v.optional(described(v.boolean(), 'Imports of types alone are allowed.')),
  }),
  rule('forbid', {
    files: v.optional(files),
    pattern: described(pattern, 'A regular expression that no added line may match.'),
    ignoreCase,
  }),
  rule('together', { files, require: described(someGlobs, 'Each of these must change on the same branch.') }),
  rule('protected-paths', { files }),
  rule('branch-name', { pattern: described(pattern, 'A regular expression that the name must match.'), ignoreCase }),
]);

export type RuleConfig = v.InferOutput<typeof ruleSchema>;
export type RuleNamed<Name extends RuleConfig['rule']> = Extract<RuleConfig, { rule: Name }>;
