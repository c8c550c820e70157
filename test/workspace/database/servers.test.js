import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished } from 'vitest';
import { createDatabase, dropDatabase } from '../../../src/workspace/database/database.ts';
import { MARIADB, PASSWORD, POSTGRES, startMariadb, startPostgres } from '../../support/databases.js';
import { needs } from '../../support/programs.js';
import { Sandbox } from '../../support/sandbox.js';

function request(url, rest) {
  const { path } = new Sandbox();
  return { config: 'DATABASE_URL', workspace: 'Fix/Log-in', mainRoot: path, workspaceRoot: path, url, ...rest };
}

async function failureOf(work) {
  const failure = await work.then(
    () => expect.unreachable('it should have failed'),
    (error) => error,
  );
  return [failure.message, ...failure.details, failure.next].join('\n');
}

async function stayConnected(url) {
  const session = spawn('psql', ['-XqtA', url]);
  onTestFinished(() => void session.kill());
  const ask = async (sql) => {
    session.stdin.write(`${sql};\n`);
    return String((await once(session.stdout, 'data'))[0]).trim();
  };
  await ask('SELECT 1');
  return ask;
}

describe('PostgreSQL', () => {
  needs(...POSTGRES)('gives each workspace a copy, idle or in use, and drops only that', async () => {
    const { url, sql, databases, socketFolder, port } = await startPostgres();
    sql("DROP DATABASE app; CREATE DATABASE app TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'es'", 'postgres');
    sql(`CREATE SCHEMA shop; CREATE EXTENSION citext; ALTER DATABASE app SET search_path = shop, public;
      CREATE TABLE shop.items (id serial PRIMARY KEY, name citext); INSERT INTO shop.items (name) VALUES ('café')`);
    const idle = await createDatabase(request(`${url()}?schema=shop&sslmode=disable`));
    expect(idle.record.name).toMatch(/^app_ws_fix_log_in_[\da-f]{8}$/);
    expect(idle.url).toBe(`${url(idle.record.name)}?schema=shop&sslmode=disable`);
    expect(JSON.stringify(idle.record)).not.toMatch(/w0rd/);

    const devServer = await stayConnected(url());
    await devServer("BEGIN; INSERT INTO items (name) VALUES ('uncommitted') RETURNING id");
    const overSocket = `postgresql://app:${encodeURIComponent(PASSWORD)}@/app?host=${socketFolder}&port=${port}`;
    const sources = [url(), url('app', 'admin'), overSocket];
    const busy = await Promise.all(sources.map((source) => createDatabase(request(source))));
    for (const { record } of [idle, ...busy]) {
      sql("INSERT INTO items (name) VALUES ('mine')", record.name);
      expect(sql('SELECT name FROM items ORDER BY id', record.name)).toBe('café\nmine');
      expect(sql("SELECT 'ñ' < 'o'", record.name)).toBe('t');
    }
    expect(await devServer('ROLLBACK; SELECT count(*) FROM items')).toBe('1');

    await stayConnected(url(idle.record.name));
    await dropDatabase(idle.record, request(url()));
    await dropDatabase(idle.record, request(url()));
    for (const copy of busy) await dropDatabase(copy.record, request(copy.url));
    expect(databases()).toEqual(['app']);

    // Ctrl-C while the server waits for a lock: it would make the copy once the lock is free.
    sql('CREATE DATABASE app_idle');
    const locker = await stayConnected(url('postgres'));
    await locker("BEGIN; COMMENT ON DATABASE app_idle IS 'held'; SELECT 1");
    const interrupted = failureOf(createDatabase(request(url('app_idle'))));
    const waiting = () => sql("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'");
    await expect.poll(waiting, { timeout: 60_000 }).toBe('1');
    process.emit('SIGINT');
    expect([await interrupted, waiting()]).toEqual([expect.stringContaining('Interrupted'), '0']);
    await locker('ROLLBACK; DROP DATABASE app_idle; SELECT 1');

    const wrong = await failureOf(createDatabase(request(url().replace('w0rd', 'wr0ng'))));
    expect(wrong).toContain('password authentication failed');
    expect(wrong).not.toContain('half made');
    expect(wrong).not.toContain('wr0ng');
    expect(await failureOf(createDatabase(request(url('absent'))))).toContain('no database absent');
    expect(await failureOf(dropDatabase(idle.record, request(overSocket)))).toContain('no longer leads to that server');

    // Only a superuser may add this extension, so the restore fails after the copy was created.
    sql('CREATE EXTENSION pg_buffercache', 'app', 'admin');
    const remembered = [];
    const halfMade = createDatabase(request(url(), { remember: (record) => remembered.push(record) }));
    expect(await failureOf(halfMade)).toContain('permission denied to create extension');
    expect(remembered).toHaveLength(1);
    expect(databases()).toEqual(['app']);
  });
});

describe('MariaDB', () => {
  needs(...MARIADB)('copies tables, views, triggers and routines, and drops only the copy', async () => {
    const { url, sql, databases, socket } = await startMariadb();
    sql(`CREATE TABLE items (id serial, name text, data blob); INSERT INTO items VALUES (1, 'café 🙂', X'00FF27');
      CREATE TABLE audit (id bigint); CREATE VIEW names AS SELECT name FROM items;
      CREATE TRIGGER audited AFTER INSERT ON items FOR EACH ROW INSERT INTO audit VALUES (NEW.id);
      CREATE FUNCTION answer() RETURNS int DETERMINISTIC RETURN 42; ALTER DATABASE app COLLATE utf8mb4_spanish_ci`);
    const sources = [url(), `${url().replace('mysql:', 'mysql+pymysql:')}?unix_socket=${socket}`];
    const copies = await Promise.all(sources.map((source) => createDatabase(request(source))));
    expect(copies[0].url).toBe(url(copies[0].record.name));
    for (const { record } of copies) {
      sql("INSERT INTO items (name) VALUES ('mine')", record.name);
      const facts =
        'SELECT * FROM names; SELECT hex(data), answer(), @@collation_database FROM items LIMIT 1; SELECT * FROM audit';
      expect(sql(facts, record.name)).toBe('café 🙂\nmine\n00FF27\t42\tutf8mb4_spanish_ci\n2');
      expect(sql(`SHOW FUNCTION STATUS WHERE db = '${record.name}'`)).toMatch(/utf8mb4_unicode_ci$/);
    }
    expect(sql('SELECT count(*) FROM items; SELECT count(*) FROM audit')).toBe('1\n0');
    for (const copy of copies) await dropDatabase(copy.record, request(copy.url));
    expect(databases()).toEqual(['app']);

    const wrong = await failureOf(createDatabase(request(url().replace('w0rd', 'wr0ng'))));
    expect(wrong).toContain('Access denied');
    expect(wrong).not.toContain('wr0ng');
    sql('DROP TABLE items');
    expect(await failureOf(createDatabase(request(url())))).toContain('references invalid table');
    expect(databases()).toEqual(['app']);
  });
});
