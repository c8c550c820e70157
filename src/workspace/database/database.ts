import { randomBytes } from 'node:crypto';
import { asFailure, Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { lines } from '../../base/text.ts';
import { APPROVE_POLICY } from '../../project/policy.ts';
import { type DatabaseConfig, databaseVariable } from '../../project/schema-database.ts';
import { remove } from '../../store/files.ts';
import { runProgram } from '../run-program.ts';
import { clientFor, OWN_COMMANDS } from './client.ts';
import { copyMysql, dropMysql } from './mysql.ts';
import { copyPostgres, dropPostgres } from './postgres.ts';
import {
  type Address,
  describeAddress,
  isOnThisMachine,
  parseServerUrl,
  type Server,
  withDatabase,
  withoutPasswords,
} from './server-url.ts';
import { copySqlite, planSqlite, type Roots, sqliteFiles } from './sqlite.ts';

/** What kernel made for a workspace, and all that it may drop. It holds no password. */
export type DatabaseRecord = { variable: string } & (
  | ({ kind: 'server'; name: string } & Address)
  | { kind: 'sqlite'; path: string }
  | { kind: 'commands'; name: string; drop: string }
);

export interface DatabaseAccess {
  /** The main checkout, where the project's own commands run. */
  mainRoot: string;
  /** The value in the main env file. To drop, the workspace's own URL does as well. */
  url: string | undefined;
  /** `databaseHosts` of the policy in force. */
  hosts: readonly string[] | undefined;
  /** For the project's own commands. Default: this process's. */
  env?: NodeJS.ProcessEnv;
}

export interface DatabaseRequest extends DatabaseAccess, Roots {
  config: DatabaseConfig;
  workspace: string;
  /** Gets the record before anything is made, so that what a killed process leaves can be dropped. */
  remember?: (record: DatabaseRecord) => void;
  /** Gets the record of what a failure may have left, where that could not be dropped either. */
  strand?: (record: DatabaseRecord) => void;
}

export interface Database {
  /** For the workspace's env file; undefined where the project's own command gave none. */
  url: string | undefined;
  /** Undefined where nothing had to be made, as for a database in memory. */
  record: DatabaseRecord | undefined;
}

const SERVERS = { postgres: { copy: copyPostgres, drop: dropPostgres }, mysql: { copy: copyMysql, drop: dropMysql } };

/** The random end makes it a name that nobody else has made. It fits PostgreSQL's 63 bytes and needs no quotes. */
function copyName(source: string, workspace: string): string {
  const plain = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^a-z\d]+/g, '_')
      .slice(0, 24);
  return `${plain(source)}_ws_${plain(workspace)}_${randomBytes(4).toString('hex')}`;
}

function demandAllowed({ host }: Address, { hosts = [] }: DatabaseAccess, variable: string): void {
  if (isOnThisMachine(host) || hosts.some((allowed) => allowed.toLowerCase() === host.toLowerCase())) return;
  throw new Failure(
    'refused',
    `${variable} names a server that is not on this machine: ${host}.`,
    `if it is for development, add it to "databaseHosts" in kernel.json, then ask a person to run: ${APPROVE_POLICY}`,
  );
}

async function runOwnCommand(verb: string, command: string, name: string, { mainRoot, url, env }: DatabaseAccess) {
  const variables = {
    KERNEL_DATABASE: name,
    KERNEL_DATABASE_URL: url && withDatabase(url, name),
    KERNEL_SOURCE_URL: url,
  };
  const { isOk, stdout, stderr } = await runProgram({
    command,
    cwd: mainRoot,
    env: { ...(env ?? process.env), ...variables },
  });
  const printed = lines(stdout).at(-1)?.trim();
  if (isOk) return printed && /^[a-z][\w+.-]*:\S+$/i.test(printed) ? printed : variables.KERNEL_DATABASE_URL;
  const output = lines(withoutPasswords(`${stdout}\n${stderr}`, [url, printed])).slice(-10);
  throw new Failure(
    'environment',
    `The project's command could not ${verb} the database ${name}.`,
    retryAfter('mend that'),
    output,
  );
}

interface DatabasePlan {
  record?: DatabaseRecord;
  /** Calls `begin` before the first step that can leave something behind, and returns the workspace's URL. */
  make(begin: () => void): Promise<string | undefined>;
}

/** Whatever can be refused without touching anything is refused here. */
function planDatabase(request: DatabaseRequest): DatabasePlan {
  const { config, url, workspace, mainRoot } = request;
  const variable = databaseVariable(config);
  if (typeof config !== 'string') {
    const name = copyName('kernel', workspace);
    const record = { kind: 'commands', variable, name, drop: config.drop } as const;
    const make = (begin: () => void) => {
      begin();
      return runOwnCommand('create', config.create, name, request);
    };
    return { record, make };
  }
  if (!url) throw new Failure('usage', `The main env file has no ${variable}.`, retryAfter('set it there'));
  const client = clientFor(mainRoot, url, `The database of ${variable} could not be copied.`);

  const server = parseServerUrl(url, variable);
  if (server) {
    demandAllowed(server, request, variable);
    const { engine, host, port, database } = server;
    const name = copyName(database, workspace);
    return {
      record: { kind: 'server', variable, name, engine, host, port },
      make: (begin) => SERVERS[engine].copy(client, server, name, begin).then(() => withDatabase(url, name)),
    };
  }
  const sqlite = planSqlite(url, request, copyName('kernel', workspace));
  if (!sqlite)
    throw new Failure('usage', `${variable} is not a PostgreSQL, MySQL or SQLite URL.`, retryAfter(OWN_COMMANDS));
  const { files } = sqlite;
  return {
    record: files && { kind: 'sqlite', variable, path: files.copy },
    make: async (begin) => {
      begin();
      if (files) await copySqlite(client, files.source, files.copy);
      return sqlite.url;
    },
  };
}

/** Returns what the user should know. */
async function undo(record: DatabaseRecord, request: DatabaseRequest): Promise<string[]> {
  try {
    await dropDatabase(record, request);
    return [];
  } catch (error) {
    request.strand?.(record);
    const left = `The database ${describeDatabase(record)} may be half made. To drop it later: kernel workspace clean`;
    return [asFailure(error).message, left];
  }
}

/** Makes a workspace's own database; its worktree must exist. After a failure or Ctrl-C, half of one is dropped. */
export async function createDatabase(request: DatabaseRequest): Promise<Database> {
  const { record, make } = planDatabase(request);
  if (record) request.remember?.(record);
  let begun: DatabaseRecord | undefined;
  const begin = () => {
    begun = record;
  };
  try {
    return { url: await make(begin), record };
  } catch (error) {
    const failure = asFailure(error);
    if (begun) failure.details.push(...(await undo(begun, request)));
    throw failure;
  }
}

/** A password goes only to the server that it stands beside. */
function loginFor(record: DatabaseRecord & Address, url: string | undefined): Server {
  const server = url ? parseServerUrl(url, record.variable) : undefined;
  if (server && server.engine === record.engine && describeAddress(server) === describeAddress(record)) return server;
  const cause = `${describeDatabase(record)} was not dropped, since ${record.variable} no longer leads to that server.`;
  throw new Failure('environment', cause, retryAfter(`point ${record.variable} at it in the env file`));
}

/** Drops what the record names, never what the URL names. One that is gone already is no failure. */
export async function dropDatabase(record: DatabaseRecord, access: DatabaseAccess): Promise<void> {
  for (const file of databaseFiles(record)) remove(file);
  if (record.kind === 'commands') await runOwnCommand('drop', record.drop, record.name, access);
  if (record.kind !== 'server') return;
  demandAllowed(record, access, record.variable);
  const client = clientFor(access.mainRoot, access.url, `${describeDatabase(record)} could not be dropped.`);
  await SERVERS[record.engine].drop(client, loginFor(record, access.url), record.name);
}

/** The files that belong to the database, and so are nobody's hand-made work. */
export function databaseFiles(record: DatabaseRecord): string[] {
  return record.kind === 'sqlite' ? sqliteFiles(record.path) : [];
}

export function describeDatabase(record: DatabaseRecord): string {
  if (record.kind === 'sqlite') return record.path;
  return record.kind === 'server' ? `${record.name} on ${describeAddress(record)}` : record.name;
}
