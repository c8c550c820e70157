import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { parseConfig } from '../../../src/project/parse-config.ts';
import { createDatabase, dropDatabase } from '../../../src/workspace/database/database.ts';
import { isOnThisMachine, parseServerUrl, withoutPasswords } from '../../../src/workspace/database/server-url.ts';
import { needs } from '../../support/programs.js';
import { Sandbox } from '../../support/sandbox.js';

function checkouts() {
  const sandbox = new Sandbox();
  const [main, workspace] = [sandbox.folder('main'), sandbox.folder('work "ñ" space')];
  const request = (url, rest) => ({
    config: 'DATABASE_URL',
    workspace: 'fix',
    mainRoot: main.path,
    workspaceRoot: workspace.path,
    url,
    ...rest,
  });
  return { sandbox, main, workspace, request };
}

describe("a server's URL", () => {
  it.each([
    ['postgres://u:p@db.test/app', 'db.test'],
    ['postgresql://u:p@localhost/app?host=db.test', 'db.test'],
    ['postgresql://u:p@localhost/app?host=/tmp&hostaddr=192.0.2.1', '192.0.2.1'],
    ['postgresql://u:p@localhost/app?host=/tmp,db.test', '/tmp,db.test'],
    ['postgres://localhost:p@127.0.0.1.db.test/app', '127.0.0.1.db.test'],
    ['MySQL://u:p@ss@db.test:3307/app', 'db.test'],
  ])('%s leads away from this machine', (url, host) => {
    expect(parseServerUrl(url, 'URL').host).toBe(host);
    expect(isOnThisMachine(host)).toBe(false);
  });

  it.each(['postgres:///app', 'postgres://u@[::1]:5433/app', 'postgres://%2Ftmp/app', 'mysql2://LOCALHOST/app'])(
    '%s stays on it',
    (url) => expect(isOnThisMachine(parseServerUrl(url, 'URL').host)).toBe(true),
  );

  it('is touched on another machine only where the policy names that host', async () => {
    const { request } = checkouts();
    // The record comes before any connection, so throwing there ends the attempt.
    const remember = () => expect.unreachable('allowed');
    const attempt = (hosts) => createDatabase(request('postgres://u:p@db.test/app', { hosts, remember }));
    await expect(attempt(['other.test'])).rejects.toMatchObject({
      kind: 'refused',
      next: expect.stringContaining('databaseHosts'),
    });
    await expect(attempt(['DB.test'])).rejects.toThrow('allowed');
  });

  it.each([
    'postgres://u:se/cret@localhost/app',
    'postgres://u:se#cret@localhost',
    'mongodb://u:secret@localhost/app',
    undefined,
  ])('refuses %s without quoting it', async (url) => {
    const failure = await createDatabase(checkouts().request(url)).catch((error) => error);
    expect(failure.kind).toBe('usage');
    expect([failure.message, failure.next, ...failure.details].join()).not.toContain('cret');
  });

  it('has its password taken out of any output', () => {
    const said = 'tried a%2Fb, a/b, c2 and redis://:other@localhost';
    expect(withoutPasswords(said, ['postgres://u:a%2Fb@h/d', 'mysql://h/d?password=c2'])).toBe(
      'tried ***, ***, *** and redis://:***@localhost',
    );
  });
});

describe('SQLite', () => {
  needs('sqlite3')('copies what is committed, even in the write-ahead log of a running writer', async () => {
    const { main, workspace, request } = checkouts();
    main.sh('mkdir prisma');
    const writer = spawn('sqlite3', ['prisma/dev.db'], { cwd: main.path });
    onTestFinished(() => void writer.kill());
    writer.stdin.write(`.output /dev/null\nPRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1);
      BEGIN; INSERT INTO t VALUES (2);\n.output stdout\nSELECT 'ready';\n`);
    await once(writer.stdout, 'data');

    const { url, record } = await createDatabase(request('file:./dev.db?connection_limit=1'));
    expect(url).toBe('file:./dev.db?connection_limit=1');
    expect(workspace.sh('sqlite3 prisma/dev.db "SELECT * FROM t"')).toBe('1');
    await dropDatabase(record, request(url));
    expect([workspace.sh('ls prisma'), main.has('prisma/dev.db')]).toEqual(['', true]);
  });

  needs('sqlite3')('never leaves a workspace on the file of the main checkout, however the URL spells it', async () => {
    const { sandbox, main, workspace, request } = checkouts();
    main.sh('sqlite3 dev.db "CREATE TABLE t (n)" && cp dev.db ../shared.db');
    const inside = [
      ['sqlite:///dev.db', 'sqlite:///dev.db'],
      ['sqlite://./dev.db', 'sqlite://./dev.db'],
      ['dev.db', 'dev.db'],
      [`sqlite:///${main.path}/dev.db`, `sqlite:///${workspace.path}/dev.db`],
      [`sqlite://${main.path}/dev.db`, `sqlite://${workspace.path}/dev.db`],
    ];
    for (const [given, expected] of inside) {
      const { url, record } = await createDatabase(request(given));
      expect([url, workspace.has('dev.db')]).toEqual([expected, true]);
      await dropDatabase(record, request(url));
    }
    for (const given of ['file:../shared.db', `file:${sandbox.path}/shared.db`]) {
      const { url, record } = await createDatabase(request(given));
      expect(url).toBe(`file:${record.path}`);
      expect([record.path, existsSync(record.path)]).toEqual([expect.stringMatching(/_ws_fix_\w+\.db$/), true]);
    }
    const notYetMade = await createDatabase(request(`sqlite:///${main.path}/later/dev.db`));
    expect(notYetMade.url).toBe(`sqlite:///${workspace.path}/later/dev.db`);

    workspace.write({ 'dev.db': 'checked out' });
    expect(await createDatabase(request('dev.db'))).toEqual({ url: 'dev.db', record: undefined });
    expect(await createDatabase(request('sqlite::memory:'))).toEqual({ url: 'sqlite::memory:', record: undefined });
  });
});

describe("the project's own commands", () => {
  const drop = 'rm "$KERNEL_DATABASE"';
  const url = 'mongodb://app:secret@localhost/app?w=1';

  it('get a name and a URL as variables, and may print another URL', async () => {
    const { main, request } = checkouts();
    const config = { create: 'echo "$KERNEL_SOURCE_URL" >"$KERNEL_DATABASE"; echo Done: ok', drop };
    const made = await createDatabase(request(url, { config, workspace: '$(touch x)' }));
    expect(made.url).toBe(url.replace('/app?', `/${made.record.name}?`));
    expect(main.read(made.record.name)).toBe(`${url}\n`);
    await dropDatabase(made.record, request(url));
    expect(main.sh('ls')).toBe('');

    const printing = { create: 'echo making; echo redis://localhost/7', drop };
    expect((await createDatabase(request(undefined, { config: printing }))).url).toBe('redis://localhost/7');
  });

  it('have a missing or mistyped key named in kernel.json', () => {
    const parse = () => parseConfig(JSON.stringify({ workspace: { database: { create: 'true', dorp: 'true' } } }));
    const details = [expect.stringContaining('add the key "drop"'), expect.stringContaining('Did you mean "drop"?')];
    expect(parse).toThrow(expect.objectContaining({ details }));
  });

  it('are undone when they fail, and their output is shown without the password', async () => {
    const { main, request } = checkouts();
    const config = {
      create: 'touch "$KERNEL_DATABASE"; echo "no login with secret at $KERNEL_DATABASE_URL" >&2; false',
      drop,
    };
    const failure = await createDatabase(request(url, { config })).catch((error) => error);
    expect(failure.details.join()).toMatch(/^no login with \*\*\* at mongodb:\/\/app:\*\*\*@localhost/);
    expect(main.sh('ls')).toBe('');
  });
});
