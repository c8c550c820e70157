import { expect, it } from 'vitest';
import { newTask } from '../ledger/set-up.js';
import { atHour, doc, publish, satelliteProject, UNCHECKED } from '../support/docs.js';
import { counted, Sandbox } from '../support/sandbox.js';
import { newWorkspace } from '../support/workspaces.js';

/** `api` and `web` under one docs repository. Each has a check `unit`, which is red while there is a src/bug.js. */
function twoRepos() {
  const sandbox = new Sandbox();
  const [api, web] = ['api', 'web'].map((name) => {
    const checks = { unit: counted(name, 'test ! -f src/bug.js') };
    const repo = sandbox.repo({ 'kernel.json': { checks }, 'src/a.js': '1\n' }, { name, remote: true });
    repo.sh('kernel init --docs ../docs && rm kernel.json');
    repo.commitUnchecked({});
    repo.sh(`${UNCHECKED} push -q`);
    return repo;
  });
  const docs = sandbox.folder('docs');
  docs.commitUnchecked({});
  publish(docs, 'docs', UNCHECKED);
  return { sandbox, api, web, docs };
}

it('closes no task while one of its repositories fails', () => {
  const { sandbox, api, web, docs } = twoRepos();
  const { id, scope } = newTask(api, 'Prices', '--scope src --scope web:src --verify unit');
  expect(scope).toEqual(['api:src/', 'web:src/']);
  expect(docs.sh('kernel context web:src/a.js')).toContain(id);
  api.sh(`kernel claim ${id}`);
  expect(api.run(`kernel amend ${id} --drop-scope web:src --json`).json.scope).toEqual(['api:src/']);
  web.write({ 'src/bug.js': '' });
  expect(api.run('kernel done')).toMatchObject({ status: 1, stderr: expect.stringContaining('not done in web') });
  api.sh('git switch -qc prices');
  api.commitUnchecked({ 'src/a.js': '2\n' });
  expect(api.run('kernel workspace finish --run').stderr).toContain('not done in web');
  web.sh('rm src/bug.js');
  sandbox.takeRuns();
  const { evidence } = api.run('kernel done --json').json;
  expect(evidence.join('\n')).toMatch(/^api: unit passed.*^web: unit passed/ms);
  expect(sandbox.takeRuns()).toEqual(['web']);

  const everywhere = newTask(docs, 'Upgrade');
  expect(web.run('kernel find --json --scope src/a.js').json.items).toMatchObject([{ id: everywhere.id }]);
  api.sh(`kernel claim ${everywhere.id}`);
  web.commitUnchecked({ 'src/bug.js': '' });
  expect(api.run('kernel done').stderr).toContain('not done in web');

  const work = newWorkspace(api, 'cart --repo web --no-setup');
  work.at('../web').write({ 'src/bug.js': '' });
  expect(work.run('kernel done').stderr).toContain(`${work.at('../web').path}, then: mend it, then: kernel -C`);
});

it('shares a task that is released in a workspace, and nothing else of it', () => {
  const { sandbox, api, docs } = satelliteProject();
  const further = sandbox.repo({ 'src/a.js': '1\n' }, { name: 'web' }).run('kernel init --docs ../docs --json');
  expect(further.json.next).toBe('ask a person to run: kernel approve policy');
  docs.sh('git checkout -q . && git clean -qfd');
  api.sh(/team: (.*)/.exec(api.sh('kernel new task --title Round --scope "src/**"'))[1]);
  expect(docs.sh('git ls-tree origin/main tasks/')).toContain('task-');

  const work = newWorkspace(api, 'cart --no-setup');
  const [{ task }, ownDocs, remote] = [work.made, work.at('../docs'), sandbox.folder('docs.git')];
  ownDocs.write({ 'draft.md': '# Draft\n' }).sh('git add draft.md && git commit -qm "docs: draft"');
  docs.commitUnchecked({ 'news.md': '# News\n' });
  docs.sh('git push -q');
  work.commitUnchecked({ 'src/cart.js': '1\n' });
  const released = work.run('kernel log "Half done" >&2 && kernel release --reason "Out of time" --json');
  expect(released.json.next).toBe('git push -u origin HEAD');
  expect(remote.sh('git rev-parse main')).toBe(docs.sh('git rev-parse HEAD'));
  expect(api.sh(`kernel show ${task} --log`)).toMatch(/Half done[\s\S]*on the branch cart\): Out of time/);
  expect(docs.has('draft.md')).toBe(false);

  remote.sh('mv ../docs.git ../away.git');
  expect(work.sh(`kernel close ${task} --reason Needless`)).toContain('Next: kernel session close');
  docs.sh('mv ../away.git ../docs.git');
  expect(work.sh('kernel session close --handoff "Not needed"')).toContain('Next: git push -u origin HEAD');
  expect(remote.sh(`git show main:tasks/${task}.md`)).toContain('status: closed');
  expect(ownDocs.sh('git diff --name-only origin/main...HEAD && git status --porcelain')).toBe('draft.md');

  docs.sh('git remote remove origin');
  const { id } = newTask(work, 'Follow up');
  work.sh(`kernel claim ${id} && kernel release --reason Later`);
  expect(api.sh('kernel context')).toContain(id);
  expect(docs.has('draft.md')).toBe(false);

  // A clone that has only the pushed branch goes on from it.
  const head = work.sh(`${UNCHECKED} push -q origin cart cart:unrelated && git rev-parse HEAD`);
  api.sh('kernel workspace clean cart --abandon');
  expect(api.run(`kernel workspace new unrelated --task ${id} --no-setup`).stderr).toContain('exists already');
  expect(newWorkspace(api, `cart --task ${id} --no-setup`).sh('git rev-parse HEAD')).toBe(head);
});

it("takes only a workspace's own doc commits for its branch, whatever their dates", () => {
  const covering = (title) => ({ 'api/orders.md': doc('covers: [src/**]', `# ${title}\n`) });
  const { api, docs } = satelliteProject(covering('Orders'));
  const work = newWorkspace(api, 'cart --no-setup');
  const ownDocs = work.at('../docs');
  work.commitUnchecked({ 'src/orders.js': '2\n' });
  docs.write(covering('For another branch')).sh(`${UNCHECKED} commit -qam Edit && ${UNCHECKED} push -q`, atHour(1e5));
  ownDocs.sh('git merge -q origin/main');
  expect(work.run('kernel ship run docs').status).toBe(1);
  ownDocs.write(covering('For this one')).sh(`${UNCHECKED} commit -qam Edit`, atHour(0));
  ownDocs.sh(`${UNCHECKED} push -q origin HEAD:main`);
  work.sh('kernel ship run docs');
  ownDocs.sh('git reset -q --hard HEAD~');
  expect(work.run('kernel ship run docs').status).toBe(1);
});
