import { isIP } from 'node:net';
import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';

export type Engine = 'postgres' | 'mysql';

/** Where a server is, and nothing that is secret. */
export interface Address {
  engine: Engine;
  /** A name, an IP address or a socket's path; empty for the client's usual socket. */
  host: string;
  port: string;
}

export interface Server extends Address {
  user: string;
  password: string;
  database: string;
  parameters: URLSearchParams;
}

const ENGINES: [RegExp, Engine, string][] = [
  [/^(?:jdbc:)?(?:postgres|postgresql|postgis)(?:\+\w+)?:/i, 'postgres', '5432'],
  [/^(?:jdbc:)?(?:mysql2?|mariadb|trilogy)(?:\+\w+)?:/i, 'mysql', '3306'],
];

// The URL class refuses `user@/name`, which means the local socket, and would respell the rest.
const PARTS =
  /^([a-z][\w+:.-]*:\/\/(?:([^/?#]*)@)?(\[[\da-f:.]+\]|[^/?#:,@]*)(?::(\d+))?)(?:\/([^/?#@]*))?(\?[^#]*)?$/i;

function unescaped(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

/** Undefined for a URL of another kind. No message quotes the URL, since it holds a password. */
export function parseServerUrl(url: string, variable: string): Server | undefined {
  const [, engine, usualPort = ''] = ENGINES.find(([scheme]) => scheme.test(url)) ?? [];
  if (!engine) return undefined;
  const [, start, login = '', host = '', port, database, query] = PARTS.exec(url) ?? [];
  const parameters = new URLSearchParams(query?.replaceAll('+', '%2B'));
  if (!start || !database || parameters.has('dbname') || parameters.has('service')) {
    throw new Failure(
      'usage',
      `${variable} does not name one database on one server.`,
      retryAfter(`write it as ${engine}://USER:PASSWORD@HOST:PORT/DATABASE in the env file`),
      ['In a password, write / as %2F, ? as %3F and # as %23.'],
    );
  }
  const last = (...names: string[]) => names.map((name) => parameters.getAll(name).at(-1)).find(Boolean);
  const [user = '', ...password] = login.split(':');
  const moved = engine === 'postgres' ? last('hostaddr', 'host') : last('socket', 'socketPath', 'unix_socket');
  return {
    engine,
    host: moved || unescaped(host).replace(/^\[(.*)\]$/, '$1'),
    port: last('port') || port || usualPort,
    user: last('user') || unescaped(user),
    password: last('password') || unescaped(password.join(':')),
    database: unescaped(database),
    parameters,
  };
}

/** The same URL, byte for byte, with another database's name. */
export function withDatabase(url: string, name: string): string | undefined {
  const [, start, , , , , query = ''] = PARTS.exec(url) ?? [];
  return start && `${start}/${name}${query}`;
}

export function isOnThisMachine(host: string): boolean {
  // libpq reads a comma as a list of servers.
  if (host.includes(',')) return false;
  if (isIP(host)) return host.startsWith('127.') || host === '::1' || host === '0.0.0.0';
  return host === '' || host.startsWith('/') || host.toLowerCase() === 'localhost';
}

export function describeAddress({ host, port }: Address): string {
  return host.startsWith('/') ? host : `${host || 'localhost'}:${port}`;
}

/** A program's output without any URL's password, nor the password of these URLs wherever it stands. */
export function withoutPasswords(output: string, urls: readonly (string | undefined)[]): string {
  const written = urls.flatMap((url = '') => [
    /:\/\/[^:/]*:(.+)@/.exec(url)?.[1],
    /[?&]password=([^&]+)/.exec(url)?.[1],
  ]);
  return written
    .flatMap((password) => (password ? [password, unescaped(password)] : []))
    .reduce((text, password) => text.replaceAll(password, '***'), output)
    .replace(/(:\/\/[^\s:/]*:)\S+@/g, '$1***@');
}
