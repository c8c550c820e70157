import { join } from 'node:path';
import { temporaryFolder } from '../../store/state.ts';
import { type Client, noSource } from './client.ts';
import type { Server } from './server-url.ts';

// MariaDB's programs have had names of their own since 10.5, and warn when called by MySQL's.
const EITHER_NAME = 'program=$(command -v "$2") || program=$1; shift 2; "$program" "$@"';

// Around a routine of another collation, a dump alters the source by name. Without the name it means the copy.
const READ_DUMP = 'LC_ALL=C sed \'s/^ALTER DATABASE `.*` CHARACTER SET/ALTER DATABASE CHARACTER SET/\' "$DUMP"';

const identifier = (name: string) => `\`${name.replaceAll('`', '``')}\``;

function connect(client: Client, { host, port, user, password }: Server) {
  const place = host.startsWith('/')
    ? ['--protocol=socket', '--host=localhost', `--socket=${host}`]
    : host
      ? ['--protocol=tcp', `--host=${host}`, `--port=${port}`]
      : ['--host=localhost'];
  // An option file's password would outrank the URL's, and its `force` would hide a failed copy.
  const options = ['--no-defaults', ...place, ...(user ? [`--user=${user}`] : []), '--default-character-set=utf8mb4'];
  const call = { env: { ...process.env, MYSQL_PWD: password }, comesWith: 'default-mysql-client' };
  const mysql = ['mysql', 'mariadb', ...options, '--connect-timeout=10', '--batch', '--skip-column-names'];
  return {
    query: (input: string) => client({ ...call, command: EITHER_NAME, args: mysql, input }),
    dump: (args: string[]) =>
      client({ ...call, command: EITHER_NAME, args: ['mysqldump', 'mariadb-dump', ...options, ...args] }),
    load: (database: string, file: string) =>
      client({
        ...call,
        command: `${READ_DUMP} | { ${EITHER_NAME}; }`,
        args: [...mysql, '--binary-mode', '--max-allowed-packet=1G', `--database=${database}`],
        env: { ...call.env, DUMP: file },
      }),
  };
}

export async function copyMysql(client: Client, server: Server, copy: string, begin: () => void): Promise<void> {
  const { query, dump, load } = connect(client, server);
  const collation = await query(`SELECT default_collation_name FROM information_schema.schemata
    WHERE schema_name = CONVERT(X'${Buffer.from(server.database).toString('hex')}' USING utf8mb4) COLLATE utf8mb4_bin`);
  if (!collation) throw noSource(server.database);
  begin();
  const file = join(temporaryFolder(), 'dump.sql');
  // `loose` options are MySQL's alone, and MariaDB passes over them.
  const forMysql = ['--loose-set-gtid-purged=OFF', '--loose-column-statistics=0'];
  const whole = ['--single-transaction', '--routines', '--hex-blob', '--no-tablespaces', '--max-allowed-packet=1G'];
  await query(`CREATE DATABASE ${identifier(copy)} COLLATE ${collation}`);
  await dump([...whole, ...forMysql, `--result-file=${file}`, '--', server.database]);
  await load(copy, file);
}

export async function dropMysql(client: Client, server: Server, copy: string): Promise<void> {
  await connect(client, server).query(`SET lock_wait_timeout = 30; DROP DATABASE IF EXISTS ${identifier(copy)}`);
}
