import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serverHome } from './servers.js';

/** It has characters that a URL, a shell and an option file each treat as special. */
export const PASSWORD = 'p@ss/w0rd #$x';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const [newest] = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort((a, b) => b - a) : [];
const postgresProgram = (name) => (newest ? join(DEBIAN_POSTGRES, newest, 'bin', name) : name);
const mariadbd = existsSync('/usr/sbin/mariadbd') ? '/usr/sbin/mariadbd' : 'mariadbd';

/** For `needs(...POSTGRES)` and `needs(...MARIADB)`. */
export const POSTGRES = [postgresProgram('initdb'), 'psql', 'pg_dump'];
export const MARIADB = [mariadbd, 'mariadb-install-db', 'mariadb', 'mariadb-dump'];

function ask(program, args, input, env) {
  return execFileSync(program, args, {
    input,
    env: { PATH: process.env.PATH, ...env },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

function urlMaker(scheme, port) {
  return (database = 'app', user = 'app') =>
    `${scheme}://${user}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${database}`;
}

/**
 * A real PostgreSQL until the test ends. The role `app` has a password, may create databases and owns the empty
 * database `app`; the role `admin` is a superuser. `url(database)` is for an env file, `sql(text, database)` gives rows.
 */
export async function startPostgres() {
  const { path, port, run, serve } = await serverHome();
  const data = join(path, 'data');
  writeFileSync(join(path, 'password'), PASSWORD);
  run(postgresProgram('initdb'), [
    '-D',
    data,
    '-U',
    'admin',
    '--pwfile=password',
    '-A',
    'md5',
    '-E',
    'UTF8',
    '--no-sync',
  ]);
  const url = urlMaker('postgres', port);
  const sql = (text, database = 'app', user = 'app') =>
    ask('psql', ['-XqtA', '-v', 'ON_ERROR_STOP=1', url(database, user)], text);
  const flags = ['-D', data, '-p', String(port), '-h', '127.0.0.1', '-k', path, '-F'];
  await serve(postgresProgram('postgres'), flags, () => sql('SELECT 1', 'postgres', 'admin'), 'SIGQUIT');
  sql(`CREATE ROLE app LOGIN CREATEDB PASSWORD '${PASSWORD}'; CREATE DATABASE app OWNER app`, 'postgres', 'admin');
  const databases = () =>
    sql("SELECT datname FROM pg_database WHERE datname !~ '^(postgres|template.)$' ORDER BY 1", 'postgres').split('\n');
  return { port, socketFolder: path, url, sql, databases };
}

/** The same for MariaDB, where `app` has every right on the databases whose names start with `app`. */
export async function startMariadb() {
  const { path, port, run, serve } = await serverHome();
  const small = [
    '--no-defaults',
    `--datadir=${path}/data`,
    '--innodb-log-file-size=4M',
    '--innodb-buffer-pool-size=16M',
  ];
  const socket = join(path, 'socket');
  run('mariadb-install-db', [...small, '--auth-root-authentication-method=normal', '--skip-test-db']);
  const client = ['--no-defaults', '--default-character-set=utf8mb4', '-BN'];
  const asRoot = (text) => ask('mariadb', [...client, '-uroot', `--socket=${socket}`], text);
  await serve(mariadbd, [...small, `--socket=${socket}`, `--port=${port}`, '--bind-address=127.0.0.1'], () =>
    asRoot('SELECT 1'),
  );
  asRoot(`CREATE USER app IDENTIFIED BY '${PASSWORD}'; GRANT ALL ON \`app%\`.* TO app;
    CREATE DATABASE app COLLATE utf8mb4_unicode_ci`);
  const sql = (text, database = 'app') =>
    ask('mariadb', [...client, '-uapp', '-h127.0.0.1', `-P${port}`, database], text, { MYSQL_PWD: PASSWORD });
  const databases = () => asRoot("SHOW DATABASES LIKE 'app%'").split('\n');
  return { port, socket, url: urlMaker('mysql', port), sql, databases };
}
