import { expect, it } from 'vitest';
import { POSTGRES, startPostgres } from '../support/databases.js';
import { publish, satelliteProject } from '../support/docs.js';
import { startGitea } from '../support/forges.js';
import { needs } from '../support/programs.js';
import { counted, Sandbox } from '../support/sandbox.js';
import { newWorkspace, teammate } from '../support/workspaces.js';

const FINISH = 'kernel workspace finish';

needs('gitea', ...POSTGRES)('takes a workspace through finish, a squash merge on Gitea and clean-up', async () => {
  const [gitea, postgres] = await Promise.all([startGitea(), startPostgres()]);
  const config = {
    docs: 'project-docs',
    review: true,
    commits: { conventional: true, language: 'es' },
    checks: { test: counted('test') },
    workspace: { database: 'DATABASE_URL' },
  };
  const main = new Sandbox().repo({ 'kernel.json': config, '.gitignore': '.env\n' });
  main.write({ '.env': `DATABASE_URL=${postgres.url()}\n` });
  main.sh(`git remote add origin ${gitea.remote} && git push -qu origin main && kernel install-hooks`);

  const work = newWorkspace(main, 'prices --title "Show <prices>"');
  expect(postgres.databases()).toHaveLength(2);
  work.sh('kernel workspace plan --scope "src/**" --step "Add the total" --checked "The cart" --risk "Wrong totals"');
  const reviewed = (n, message) => {
    work.write({ 'src/total.js': `${n}\n` }).sh(`git add src && git commit -qm "${message}"`);
    work.sh('kernel ship review --verdict approved --note "Read it all"');
    return work.sh('git rev-parse HEAD');
  };
  const sealed = reviewed(1, 'feat: añade el total del carrito');
  work.sh('kernel log "The total is rounded"');
  main.sandbox.takeRuns();

  // The seal leaves to finish what finish commits: the plan, the task and its log.
  expect(work.run('kernel ship seal --json').json).toMatchObject({ commit: sealed, next: FINISH });
  expect(work.write({ 'notes.md': 'Mine\n' }).run('kernel ship seal').stderr).toContain('dirty: notes.md.');
  const finished = work.run(`rm notes.md && ${FINISH} --json`);
  expect(finished.json).toMatchObject({ task: work.made.task, url: `http://${gitea.host}/team/shop/pulls/1` });
  expect(finished.output).not.toContain(gitea.token);
  expect(main.sandbox.takeRuns()).toEqual([]);
  expect(work.sh('git status --porcelain && git log -1 --format="%P %s"')).toBe(`${sealed} docs: ${work.made.task}`);
  const pull = () => gitea.api('GET', 'repos/team/shop/pulls/1');
  const { title, body } = await pull();
  expect(title).toBe('feat: añade el total del carrito');
  for (const part of ['Show &lt;prices&gt;', 'Wrong totals', '| test | passed', 'Read it all', sealed.slice(0, 8)]) {
    expect(body).toContain(part);
  }
  // A token is sent only where its host is named, and otherwise git's own login serves.
  const expired = work.run(FINISH, { env: { GITEA_TOKEN: 'expired-token', GITEA_HOST: gitea.host } });
  expect(expired).toMatchObject({
    status: 9,
    stderr: expect.stringMatching(/401.*is pushed.*compare\/main...prices/s),
  });
  expect(expired.output).not.toContain('expired-token');
  expect(work.sh(FINISH, { env: { GITEA_TOKEN: 'expired-token' } })).toContain('Updated');
  expect(work.sh('kernel ship seal --markdown')).not.toContain('overridden');

  // The seal carried over the record, and over nothing that comes after it.
  work.commitUnchecked({ 'README.md': '# Tienda\n' }, 'docs: cambia el nombre de la tienda');
  expect(work.run(`${FINISH} --run`).stderr).toContain('review is stale');
  const last = reviewed(2, 'fix: corrige el cálculo del total');
  work.sh(`${FINISH} --run`, { env: { GITEA_TOKEN: gitea.token, GITEA_HOST: gitea.host } });
  expect((await pull()).body).toMatch(new RegExp(`${work.made.task}.*${last}`, 's'));
  expect(main.sh('kernel workspace list')).toContain('open http');

  await gitea.squash(1);
  expect(work.sh(FINISH)).toContain('Already merged');
  main.sh('kernel workspace clean && git pull -q');
  expect([work.has('.'), main.sh('git branch --list prices'), postgres.databases()]).toEqual([false, '', ['app']]);
  expect(main.sh('git ls-remote origin prices "refs/kernel/*"; git status --porcelain')).toBe('');
  expect(main.read(`project-docs/tasks/${work.made.task}.md`)).toMatch(
    new RegExp(`status: done.*Sealed at commit ${sealed}`, 's'),
  );
});

it('merges a workspace with its closed task, and pushes nothing while a verifier is red', () => {
  const checks = {
    total: { run: 'grep -q 2 src/total.js', enabled: false },
    prose: counted('prose', 'true', { on: ['docs'] }),
  };
  const config = { docs: 'project-docs', finish: { merge: true }, checks };
  const main = new Sandbox().repo({ 'kernel.json': config }, { remote: true });
  main.sh('kernel install-hooks');
  const { id } = main.run(
    'kernel new task --title Total --scope "src/**" --criteria "It is 2" --verify total --json',
  ).json;
  const work = newWorkspace(main, `total --task ${id}`);
  const start = main.sh('git rev-parse HEAD');

  work.write({ 'src/total.js': '1\n' }).sh('git add src && git commit -qm "feat: add the total"');
  expect(work.run(`${FINISH} --merge --run`).stderr).toContain(`${id} is not done`);
  expect(work.sh('git ls-remote origin main')).toContain(start);

  work.write({ 'src/total.js': '2\n' }).sh(`git commit -qam "fix: mend the total" && ${FINISH} --merge --run`);
  expect(work.sh('git ls-remote origin main')).toContain(work.sh('git rev-parse HEAD'));
  expect(main.read(`project-docs/tasks/${id}.md`)).toContain('status: done');
  main.sh('kernel workspace clean');
  expect(work.has('.')).toBe(false);
});

it('closes a task that was claimed outside any workspace, on a branch within its scope only', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { docs: 'project-docs' } }, { remote: true });
  const { id } = repo.run('kernel new task --title Total --scope "src/**" --criteria "It adds up" --json').json;
  repo.sh(`git add -A && git commit -qm "docs: add a task" && git push -q && kernel claim ${id}`);
  const finishOn = (branch, files) => {
    repo.sh(`git switch -qc ${branch} main`);
    repo.commitUnchecked(files);
    return [
      repo.run(`${FINISH} --run --json`).json.task,
      repo.sh(`git show origin/${branch}:project-docs/tasks/${id}.md`),
    ];
  };
  expect(finishOn('typo', { 'README.md': '# Shop\n' })).toEqual([undefined, expect.stringContaining('status: open')]);
  expect(finishOn('total', { 'src/a.js': '1\n' })).toEqual([id, expect.stringContaining('status: done')]);
});

it('pushes no repository while one is refused, goes on after a server refused, and awaits every merge', () => {
  const sandbox = new Sandbox();
  const [api, web] = ['api', 'web'].map((name) => sandbox.repo({ 'src/index.js': '1\n' }, { name, remote: true }));
  for (const repo of [api, web])
    repo.sh(
      'kernel init --non-interactive --docs ../docs && git add -A && git commit -qm "docs: add the agent files" && git push -q --no-verify',
    );
  const docs = sandbox.folder('docs');
  docs.commitUnchecked({}, 'docs: start');
  publish(docs, 'docs');
  const inApi = newWorkspace(api, 'prices --repo web');
  const [inWeb, inDocs] = [inApi.at('../web'), inApi.at('../docs')];
  const published = () => [api, web, docs].map((repo) => repo.sh('git ls-remote --heads origin'));
  const before = published();
  const expectNothingPushed = (phrase) => {
    expect(inApi.run(`${FINISH} --run`).stderr).toContain(phrase);
    expect(published()).toEqual(before);
    expect(inDocs.read(`tasks/${inApi.made.task}.md`)).toContain('status: open');
  };

  inApi.commitUnchecked({ 'src/index.js': '2\n' }, 'feat: serve the prices');
  inWeb.commitUnchecked({ 'src/index.js': '<<<<<<< ours\n1\n=======\n2\n>>>>>>> theirs\n' }, 'feat: show the prices');
  expectNothingPushed('web: seal refused');
  inWeb.write({ 'src/index.js': '2\n' }).sh('git commit -qa --amend --no-edit');
  web.sh('git config remote.origin.pushurl ../gone.git');
  expectNothingPushed('web: origin could not be reached');
  web.sh('git config --unset remote.origin.pushurl');

  docs.commitUnchecked({ 'notes.txt': 'Theirs\n' }, 'docs: add the notes');
  docs.sh('git push -q');
  before[2] = published()[2];
  inDocs.commitUnchecked({ 'notes.txt': 'Mine\n' }, 'docs: add my notes');
  expectNothingPushed('Merge conflict in notes.txt');
  inDocs.sh('git mv notes.txt mine.txt && git commit -qm "docs: move my notes"');

  // A server's own hook shows only in the real push.
  const serverRefuses = (name) => sandbox.folder(`${name}.git/hooks`).write({ update: 'exit 1\n' }, { mode: 0o755 });
  const mendServers = () => sandbox.home.sh('rm ../*.git/hooks/update');
  serverRefuses('web');
  expect(inApi.run(FINISH).stderr).toMatch(/web: .*refused.*api is through: pushed.*Still to go: web, docs\./s);
  mendServers();
  expect(inApi.run('kernel workspace resume --json').json.next).toBe(`cd ${inWeb.path}, then: ${FINISH}`);
  const { repos } = inWeb.run(`${FINISH} --json`).json;
  expect(repos).toMatchObject([
    { name: 'api', outcome: 'pushed' },
    { name: 'web', outcome: 'pushed' },
  ]);
  expect(published().map((heads) => heads.includes('refs/heads/prices'))).toEqual([true, true, false]);
  const shared = () => docs.sh(`git show origin/main:mine.txt origin/main:tasks/${inApi.made.task}.md`);
  expect(shared()).toMatch(/^Mine.*status: open/s);

  // The task is done once all of its code is merged, and the workspace stays until the team can read that.
  const mergeAndPull = (repo) => repo.run(`git -C "$(git remote get-url origin)" branch -f main prices && git pull -q`);
  mergeAndPull(api);
  expect(shared()).toContain('status: open');
  serverRefuses('docs');
  expect(mergeAndPull(web).stderr).toMatch(/could not be marked as done.*Kept the workspace prices/s);
  mendServers();
  inDocs.commitUnchecked({ 'late.txt': 'Late\n' }, 'docs: add a late note');
  const kept = web.sh('kernel workspace clean');
  expect(kept).toMatch(/is done, since its work is merged.*its docs have commits that are not pushed/s);
  web.sh(/Next: (.*)/.exec(kept)[1]);
  expect(web.sh('kernel workspace clean')).toContain('Removed the workspace');
  expect(shared()).toMatch(/status: done.*Sealed at commit/s);
  expect(docs.sh('git status -sb; git worktree list | wc -l; git ls-remote origin "refs/kernel/*"')).toMatch(
    /^## main...origin\/main\s+1$/,
  );
});

it("leaves a docs repository's task open until the merge, also outside a workspace, and after its work is given up", () => {
  const { api, docs } = satelliteProject();
  const { id } = api.run('kernel new task --title Total --scope "src/**" --criteria "It adds up" --json').json;
  docs.sh('git add -A && git commit -qm "docs: add a task" && git push -q');
  const state = () => api.run('kernel find Total').stdout;

  const givenUp = newWorkspace(api, `first --task ${id}`);
  givenUp.commitUnchecked({ 'src/orders.js': '2\n' });
  givenUp.sh(`kernel done && git -C ../docs add -A && git -C ../docs commit -qm "docs: end it" && ${FINISH} --run`);
  expect(state()).toContain('finished');
  api.sh(`kernel workspace clean first --abandon && git switch -qc second && kernel claim ${id}`);

  api.commitUnchecked({ 'src/orders.js': '3\n' });
  api.sh(`${FINISH} --run && git switch -q main && git branch -qD second`);
  expect(state()).toContain('finished');
  const other = newWorkspace(api, 'other --no-setup');
  other.commitUnchecked({ 'src/other.js': '1\n' });
  other.sh('git push -q --no-verify origin HEAD:main');
  const forge = teammate(api);
  forge.sh('git merge -q --squash origin/second && git commit -qm "Merge it" && git push -q');
  expect(api.run('git pull -q').stderr).toMatch(new RegExp(`${id} is done.*Removed the workspace other`, 's'));
  expect(docs.sh(`git show origin/main:tasks/${id}.md`)).toContain('status: done');
  expect(docs.sh(`kernel check && cat tasks/log/${id}/*`).match(/kind: done/g)).toHaveLength(1);
});
