import * as v from 'valibot';
import { databaseSchema, variable } from './schema-database.ts';
import { described, text } from './schema-parts.ts';

export const PORTS_PER_REPO = 10;

const fileInRepo = v.pipe(
  text,
  v.regex(/^(?![/\\~]|\w:)(?!(?:.*[/\\])?\.(?:\.|git)(?:[/\\]|$))/, "must be a path from the repository's root"),
);

export const workspaceSchema = v.strictObject({
  setup: v.optional(described(text, 'A shell command that makes a new worktree ready, such as "npm ci".')),
  env: v.optional(
    described(
      v.union([fileInRepo, v.pipe(v.array(fileInRepo), v.minLength(1, 'must not be empty'))]),
      'The ignored env files that each workspace gets a copy of. Default: .env and .env.local.',
    ),
  ),
  ports: v.optional(
    described(
      v.pipe(v.array(variable), v.maxLength(PORTS_PER_REPO, `must not name more than ${PORTS_PER_REPO} ports`)),
      'The variables that each get a port of their own. Default: PORT.',
    ),
  ),
  values: v.optional(
    described(
      v.record(variable, v.string()),
      "More variables. {PORT} is a port, {api.PORT} is a sibling repository's, and {name} is the workspace's name.",
    ),
  ),
  database: v.optional(databaseSchema),
  branchPrefix: v.optional(described(text, 'Put before the name to make the branch, such as "feat/".')),
});

export type WorkspaceConfig = v.InferOutput<typeof workspaceSchema>;

/** In `values`: {PORT}, {api.PORT} or {name}. */
export const PLACEHOLDER = /(?<!\$)\{([\w.-]+)\}/g;

export function portNames({ workspace }: { workspace?: WorkspaceConfig | undefined }): string[] {
  return workspace?.ports ?? ['PORT'];
}
