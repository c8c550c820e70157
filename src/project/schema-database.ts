import * as v from 'valibot';
import { described, name, text } from './schema-parts.ts';

export const variable = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, such as DATABASE_URL'),
);

const ownCommands = v.strictObject({
  variable: v.optional(described(variable, "The env file's variable for the URL. Default: DATABASE_URL.")),
  create: described(text, 'A shell command that makes the database $KERNEL_DATABASE. It may print its URL last.'),
  drop: described(text, 'A shell command that removes the database $KERNEL_DATABASE.'),
});

/** The value of `workspace.database`. */
export const databaseSchema = described(
  v.union([variable, ownCommands, v.literal(false)]),
  "The env file's variable that holds the development database's URL, the project's own commands, or false to share it.",
);

export const databaseHostsSchema = described(
  v.array(name),
  'Database servers, not on this machine, on which workspaces may create and drop their copies.',
);

export type DatabaseConfig = Exclude<v.InferOutput<typeof databaseSchema>, false>;

export function databaseVariable(config: DatabaseConfig): string {
  return typeof config === 'string' ? config : (config.variable ?? 'DATABASE_URL');
}
