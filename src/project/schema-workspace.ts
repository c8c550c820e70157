import * as v from 'valibot';
import { described, text } from './schema-parts.ts';

export const PORTS_PER_REPO = 10;

const variable = v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, such as "PORT"'));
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
  branchPrefix: v.optional(described(text, 'Put before the name to make the branch, such as "feat/".')),
});

export type WorkspaceConfig = v.InferOutput<typeof workspaceSchema>;
