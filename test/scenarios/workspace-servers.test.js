import { expect, vi } from 'vitest';
import { POSTGRES, startPostgres } from '../support/databases.js';
import { needs } from '../support/programs.js';
import { newWorkspace, project, teammate } from '../support/workspaces.js';

/** Adds a row at each request and answers with all rows, over one connection that stays open. */
const SERVER = `
const db = require('node:child_process').spawn('psql', ['-XqtA', process.env.DATABASE_URL]);
require('node:http').createServer((request, response) => {
  db.stdout.once('data', (rows) => response.end(rows));
  db.stdin.write("INSERT INTO visits VALUES ('" + request.url + "'); SELECT string_agg(page, ' ') FROM visits;\\n");
}).listen(process.env.PORT, '127.0.0.1', () => console.log('listening'));
`;

needs(...POSTGRES)('runs three dev servers together, each on its own port and PostgreSQL database', async () => {
  const postgres = await startPostgres();
  postgres.sql("CREATE TABLE visits (page text); INSERT INTO visits VALUES ('seed')");
  const repo = project({}, { 'server.js': SERVER }).write({
    '.env': `PORT=3000\nDATABASE_URL=${postgres.url()}\nDIRECT_URL=${postgres.url()}\n`,
  });
  const works = ['a', 'b', 'c'].map((name) => newWorkspace(repo, name));
  const servers = works.map((work) => work.start('exec kernel workspace exec -- node server.js'));
  await vi.waitUntil(() => servers.every(({ printed }) => printed.stdout), { timeout: 60_000 });

  const visit = async ({ made }) => (await fetch(`http://127.0.0.1:${made.ports.first}/${made.name}`)).text();
  expect(await Promise.all(works.map(visit))).toEqual(['seed /a\n', 'seed /b\n', 'seed /c\n']);
  expect(works[0].read('.env').match(/\/app_ws_a_/g)).toHaveLength(2);
  expect(postgres.sql('SELECT page FROM visits')).toBe('seed');

  // Without its database, a workspace must not reach the shared one either.
  const small = newWorkspace(repo, 'small --no-setup');
  const query = `kernel workspace exec -- sh -c 'psql -XtA "$DATABASE_URL" -c "SELECT page FROM visits"'`;
  expect(small.run(query).stderr).toContain('does not exist');
  const printed = small.run('kernel workspace setup; kernel workspace resume --json; kernel workspace list').output;
  expect(small.sh(query)).toBe('seed');
  expect(printed + repo.sh('cat .git/kernel/workspaces/*')).not.toContain('w0rd');

  works[0].commitUnchecked({ 'a.js': '' });
  works[0].sh('git push -q origin HEAD');
  teammate(repo).sh('git merge -q --squash origin/a && git commit -qm a && git push -q');
  expect(repo.sh('kernel workspace clean')).toContain('still working there');
  for (const { child } of servers) child.kill('SIGTERM');
  await Promise.all(servers.map(({ done }) => done));
  await vi.waitUntil(() => repo.run('kernel workspace clean a').status === 0, { timeout: 60_000 });
  repo.sh('kernel workspace clean small');
  expect(postgres.databases().map((name) => name.replace(/_\w{8}$/, ''))).toEqual(['app', 'app_ws_b', 'app_ws_c']);
});
