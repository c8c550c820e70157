import { expect, it } from 'vitest';
import { openRepo } from '../../src/git/repo.ts';
import { pointAtDocsWorktree } from '../../src/project/docs-link.ts';
import { atHour, doc, publish, satelliteProject, UNCHECKED } from '../support/docs.js';
import { Sandbox } from '../support/sandbox.js';

const NINE = ['api', 'web', 'admin', 'mobile', 'billing', 'search', 'mail', 'jobs', 'infra'];
const covering = (body) => doc('status: active\ncovers: [src/**]', body);
const forbidding = (pattern) => [{ rule: 'forbid', pattern }];

function editConfig(docs, edit) {
  const config = JSON.parse(docs.read('kernel.json'));
  edit(config);
  return docs.write({ 'kernel.json': config });
}

it('serves nine code repositories from one docs repository, for a teammate and in CI too', { timeout: 180_000 }, () => {
  const sandbox = new Sandbox();
  const repos = NINE.map((name) => sandbox.repo({ 'src/index.js': '1\n' }, { name, remote: true }));
  for (const repo of repos) {
    repo.sh('kernel init --non-interactive --docs ../shop-docs');
    expect(repo.sh('git status --porcelain -uall')).toBe('?? AGENTS.md\n?? CLAUDE.md');
    expect(repo.read('AGENTS.md') + repo.read('CLAUDE.md')).not.toContain(sandbox.path);
    repo.commitUnchecked({});
    repo.sh(`${UNCHECKED} push -q`);
  }
  const docs = editConfig(sandbox.folder('shop-docs'), (config) => {
    config.rules = forbidding('everywhere');
    config.repos.web.rules = forbidding('webonly');
  });
  expect(docs.run('kernel docs generate --check').status).toBe(8);
  docs.sh('kernel docs generate && kernel docs lint');
  expect(docs.commit({}, 'docs: start').status).toBe(0);
  publish(docs, 'shop-docs');

  const team = sandbox.folder('team');
  team.sh('git clone -q ../shop-docs.git && git clone -q ../mail.git elsewhere/post');
  expect(team.at('elsewhere/post').run('kernel install-hooks').stderr).toContain('kernel docs sync --docs');
  const synced = team.at('elsewhere/post').run('kernel docs sync --docs ../../shop-docs --json').json;
  expect(synced.repos.map(({ name, state }) => [name, state])).toEqual(
    NINE.map((name) => [name, name === 'mail' ? 'present' : 'cloned']),
  );
  for (const { name, path } of synced.repos) {
    const refused = team.run(
      `cd ${path} && echo everywhere webonly > a.js && git add a.js && git commit -m "feat: add"`,
    );
    expect(refused.stderr, name).toContain(name === 'web' ? 'webonly' : 'everywhere');
    expect(refused.status).toBe(1);
  }
  expect(team.at('shop-docs').sh('kernel docs sync >/dev/null && git status --porcelain')).toBe('');

  const linked = repos[1].worktree('work');
  expect(linked.commit({ 'a.js': 'everywhere\n' }).status).toBe(0);
  expect(linked.commit({ 'b.js': 'webonly\n' }).status).toBe(1);
  linked.commitUnchecked({ 'AGENTS.md': linked.read('AGENTS.md').replace('kernel:repo web', 'kernel:repo api') });
  team.sh('git clone -q -b work ../web ci && git clone -q --depth 1 "file://$PWD/../shop-docs.git" ci/policy');
  expect(team.at('ci').run('kernel verify --base origin/main').stderr).toContain('--docs');
  expect(team.at('ci').run('kernel verify --base origin/main --docs policy --json').json.findings).toMatchObject([
    { check: 'rules', path: 'b.js' },
  ]);
  expect(team.at('ci/policy').run('kernel docs lint').stdout).toMatch(/Not cloned.*\n.*shallow.*\nNo findings/);
});

it('takes pushes to the docs, and a change of policy only from a person', async () => {
  const { sandbox, api, docs } = satelliteProject();
  docs.commit({ 'api/notes.md': '# Notes\n' });
  docs.sh('git push -q');
  expect(docs.run('git push -f origin HEAD~:main').stderr).toContain('would drop commits');
  expect(docs.commit({ 'api/notes.md': '[dead](x.md)\n' }).status).toBe(1);
  docs.sh('git reset -q --hard');

  editConfig(docs, (config) =>
    Object.assign(config, { rules: forbidding('nope'), checks: { red: { run: 'false', on: ['config'] } } }),
  ).commit({});
  expect(docs.run('git push').stderr).toContain('no person has approved');
  expect(api.commit({ 'a.js': 'nope\n' })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('kernel approve policy'),
  });
  expect((await api.atTerminal('kernel approve policy')).status).toBe(0);
  docs.sh('git push -q');
  expect(api.commit({ 'b.js': 'nope\n', 'kernel.json': {} }).stderr).toContain('nope');

  api.sh('rm kernel.json');
  expect(api.run('kernel init --docs ../lax').stderr).toContain('Only a person');
  expect(sandbox.home.has('../lax')).toBe(false);
  const other = sandbox.repo({}, { name: 'other' });
  expect(api.run('kernel init --docs ../other').stderr).toContain('to run: kernel init --docs ../other');
  expect(other.sh('git status --porcelain && ls .git')).not.toContain('kernel');
  expect(api.run('kernel init --docs inside').status).toBe(2);
  sandbox.folder('moved').sh('mv ../api ../docs .');
  const moved = sandbox.folder('moved/api');
  expect(moved.commit({}).stderr).toContain('nope');
  moved.sh('mv ../docs ../renamed');
  expect(moved.commit({}).stderr).toContain('kernel docs sync --docs');
  expect((await moved.atTerminal('kernel docs sync --docs ../renamed')).status).toBe(0);
  expect(moved.commit({}).stderr).toContain('nope');
});

it('holds code and docs together across the two repositories', async () => {
  const { api, docs } = satelliteProject();
  const commitAt = (repo, hour, files, message = 'chore: change') =>
    repo.write(files).sh(`git add -A && ${UNCHECKED} commit -q -m '${message}'`, atHour(hour));
  const stale = () => api.run('kernel docs lint --json').json.findings.map(({ check, path }) => `${check} ${path}`);
  const branchAt = (hour, name) => api.sh(`git switch -qc ${name} origin/main`, atHour(hour));
  commitAt(api, 0, { 'a.txt': '1\n' });
  api.sh(`${UNCHECKED} push -q`);
  commitAt(docs, 1, { 'api/orders.md': covering('# Orders\n') });

  branchAt(1, 'code-first');
  commitAt(api, 2, { 'src/orders.js': '2\n' });
  expect(api.run('git push origin HEAD').stderr).toContain('api/orders.md: It covers src/orders.js');
  expect(stale()).toEqual(['stale api/orders.md']);
  commitAt(docs, 3, { 'api/orders.md': covering('# Orders, second\n') });
  api.sh('git push -q origin HEAD');
  expect(stale()).toEqual([]);

  branchAt(4, 'doc-first');
  commitAt(docs, 5, { 'api/orders.md': covering('# Orders, third\n') });
  commitAt(api, 6, { 'src/orders.js': '3\n' });
  api.sh('git push -q origin HEAD && kernel docs lint');

  branchAt(7, 'neither');
  commitAt(api, 8, { 'src/orders.js': '4\n' });
  expect(api.run('git push origin HEAD').status).toBe(1);
  api.sh('git clone -q ../docs ../full && git clone -q --depth 1 "file://$PWD/../docs" ../shallow');
  expect(api.run('kernel verify --base origin/main --docs ../full --json').json.findings).toMatchObject([
    { check: 'docs' },
  ]);
  expect(api.run('kernel verify --base origin/main --head doc-first --docs ../full').status).toBe(0);
  expect(api.run('kernel verify --base origin/main --head doc-first --docs ../shallow').stderr).toContain(
    '--unshallow',
  );
  api.sh('git commit -q --amend --no-edit --trailer "Docs-Unaffected: a rename" && git push -q origin HEAD');

  // Neither a commit with an old date nor somebody else's edit lets a branch through, unless it names that edit.
  branchAt(9, 'picked');
  api.sh(`${UNCHECKED} cherry-pick code-first`, atHour(10));
  docs.write({ 'api/orders.md': covering('# Orders, third and more\n') });
  docs.sh(`${UNCHECKED} commit -qam Edit --author "Writer <writer@example.com>"`, atHour(11));
  expect(api.run('git push origin HEAD').stderr).toContain('Docs-Updated');
  api.sh(`git commit -q --amend --no-edit --trailer "Docs-Updated: ${docs.sh('git rev-parse --short HEAD')}"`);
  api.sh('git push -q origin HEAD');

  const [code, ownDocs] = [api.worktree('own'), docs.worktree('own-docs')];
  ownDocs.write({ 'api/orders.md': covering('# Only in this workspace\n') });
  pointAtDocsWorktree(await openRepo(code.path), ownDocs.path);
  expect(code.sh('kernel context src/orders.js')).toContain('Only in this workspace');
  expect(api.sh('kernel context src/orders.js')).toContain('Orders, third');
  expect(api.run('kernel new mistake --what W --prevention P --scope src/ --json').json.scope).toEqual(['api:src/']);
  expect(api.sh('kernel context src/orders.js')).toMatch(/Prevention rules for this path\n\n- P /);
});

it('loses nothing when sessions close at once or offline, and pushes only the notes', async () => {
  const { sandbox, api, docs } = satelliteProject();
  const team = sandbox.folder('team');
  team.sh('git clone -q ../docs.git && kernel -C docs docs sync');
  docs.write({ 'staged.md': '# Staged\n' }).sh('git add -A && echo More >> product/vision.md');
  const status = docs.sh('git status --porcelain');
  const closers = [api, api, team.at('api'), team.at('docs')];
  const closed = await Promise.all(
    closers.map((repo, at) => repo.start(`kernel session close --summary note-${at}`).done),
  );
  expect(closed.map(({ status, output }) => status && output)).toEqual([0, 0, 0, 0]);
  const pushed = () => sandbox.folder('docs.git').sh("git grep -ho 'note-[a-z0-9]*' main | sort").split('\n');
  expect(pushed()).toEqual(['note-0', 'note-1', 'note-2', 'note-3']);
  expect(docs.sh('git status --porcelain')).toBe(status);
  expect(docs.sh('git rev-list origin/main..HEAD')).toBe('');

  docs.sh('git commit -qam "docs: unfinished" && mv ../docs.git ../away.git');
  expect(api.run('kernel session close --summary note-offline')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('offline. The commit is kept'),
  });
  docs.sh('mv ../away.git ../docs.git');
  expect(api.run('kernel session close --json').json).toMatchObject({
    published: { state: 'pushed' },
    unpushed: [{ path: docs.path }],
  });
  expect(pushed()).toContain('note-offline');
  expect(docs.sh('git ls-tree origin/main staged.md')).toBe('');
  docs.sh('git pull -q --rebase && git push -q');
});

it('syncs the rest when one repository cannot be had, and commits no token of a remote', () => {
  const { sandbox, docs } = satelliteProject();
  const team = sandbox.folder('team');
  team.sh('git clone -q ../docs.git && git init -q stranger');
  editConfig(docs, (config) => {
    config.repos = { lost: { url: '../nowhere.git' }, stranger: { url: '../stranger.git' }, ...config.repos };
  }).commitUnchecked({ 'news.md': '# News\n' });
  docs.sh(`${UNCHECKED} push -q`);
  const synced = team.at('docs').run('kernel docs sync --json');
  expect(synced.status).toBe(9);
  expect(synced.json.repos.map(({ state }) => state)).toEqual(['failed', 'failed', 'cloned']);
  expect(['docs/news.md', 'lost', 'stranger/.git/hooks/pre-commit'].map((path) => team.has(path))).toEqual([
    true,
    false,
    false,
  ]);

  const web = sandbox.repo({}, { name: 'web' });
  web.sh('git remote add origin https://someone:placeholder@example.com/shop/web.git && kernel init --docs ../docs');
  expect(JSON.parse(docs.read('kernel.json')).repos.web.url).toBe('https://example.com/shop/web.git');
});
