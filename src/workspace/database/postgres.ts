import { join } from 'node:path';
import { environmentWithout } from '../../git/run.ts';
import { temporaryFolder } from '../../store/state.ts';
import { type Client, noSource } from './client.ts';
import type { Server } from './server-url.ts';

// Any of these could lead the client to another server than the one that was allowed.
const REDIRECTING = ['PGHOST', 'PGHOSTADDR', 'PGSERVICE'];
// Drivers add parameters that libpq refuses, such as Prisma's `schema`, so only these are passed on.
const TLS_PARAMETERS = ['sslmode', 'sslcert', 'sslkey', 'sslrootcert'];
// A database that always exists, since nobody can copy or drop the one that they are connected to.
const MAINTENANCE = 'postgres';

const identifier = (name: string) => `"${name.replaceAll('"', '""')}"`;
const literal = (text: string) => `E'${text.replace(/['\\]/g, '\\$&')}'`;

function connect(client: Client, server: Server, copy: string) {
  const settings = {
    PGHOST: server.host,
    PGPORT: server.port,
    PGUSER: server.user,
    PGPASSWORD: server.password,
    PGAPPNAME: copy,
    PGCONNECT_TIMEOUT: '10',
    ...Object.fromEntries(TLS_PARAMETERS.map((name) => [`PG${name.toUpperCase()}`, server.parameters.get(name)])),
  };
  const env = {
    ...environmentWithout(REDIRECTING),
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value)),
  };
  const run = (database: string, args: string[], input?: string) =>
    client({
      args: [...args, '--no-password'],
      env: { ...env, PGDATABASE: database },
      input,
      comesWith: 'postgresql-client',
    });
  const psql = ['psql', '--no-psqlrc', '--quiet', '--tuples-only', '--no-align', '--set=ON_ERROR_STOP=1'];
  return { run, psql, query: (sql: string) => run(MAINTENANCE, psql, sql) };
}

export async function copyPostgres(client: Client, server: Server, copy: string, begin: () => void): Promise<void> {
  const { run, psql, query } = connect(client, server, copy);
  const source = literal(server.database);
  const isInUse = await query(
    `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = ${source}) FROM pg_database WHERE datname = ${source}`,
  );
  if (!isInUse) throw noSource(server.database);
  begin();
  // A template is copied file by file, which is far quicker, but only for its owner and while nobody is connected.
  const fromTemplate = `CREATE DATABASE ${identifier(copy)} TEMPLATE ${identifier(server.database)};`;
  const isCopied =
    isInUse === 'f' && (await query(`\\unset ON_ERROR_STOP\n${fromTemplate}\n\\echo :ERROR`)) === 'false';
  if (!isCopied) {
    const dump = join(temporaryFolder(), 'dump.sql');
    // Only a superuser can hand objects to other roles, and the roles' grants are worth keeping.
    const isSuperuser = (await query('SHOW is_superuser')) === 'on';
    const ownership = isSuperuser ? [] : ['--no-owner', '--no-privileges'];
    await run(server.database, ['pg_dump', ...ownership, '--no-subscriptions', `--file=${dump}`]);
    // The columns that tell of ICU differ between versions, hence the JSON.
    await query(`SELECT format('CREATE DATABASE %I TEMPLATE template0 ENCODING %L LC_COLLATE %L LC_CTYPE %L',
        ${literal(copy)}, pg_encoding_to_char(encoding), datcollate, datctype)
      || CASE WHEN facts->>'datlocprovider' = 'i' THEN format(' LOCALE_PROVIDER icu ICU_LOCALE %L',
        coalesce(facts->>'datlocale', facts->>'daticulocale')) ELSE '' END
      FROM pg_database d, to_jsonb(d) facts WHERE datname = ${source} \\gexec`);
    await run(copy, [...psql, '--single-transaction', `--file=${dump}`]);
  }
  // Neither way takes along the database's own search path, without which its tables would not be found.
  await run(
    server.database,
    psql,
    `SELECT format('ALTER DATABASE %I SET search_path FROM CURRENT', ${literal(copy)})
    FROM pg_settings WHERE name = 'search_path' AND source LIKE 'database%' \\gexec`,
  );
}

export async function dropPostgres(client: Client, server: Server, copy: string): Promise<void> {
  // After Ctrl-C the server may still be making the copy, which no DROP sees until it is done.
  await connect(client, server, copy).query(`DO $$ BEGIN LOOP
      PERFORM pg_stat_clear_snapshot();
      PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE application_name = ${literal(copy)} AND pid <> pg_backend_pid();
      EXIT WHEN NOT FOUND;
      PERFORM pg_sleep(0.05);
    END LOOP; END $$;
    DROP DATABASE IF EXISTS ${identifier(copy)} WITH (FORCE)`);
}
