import { expect, it } from 'vitest';
import { newTask } from '../ledger/set-up.js';
import { publish, UNCHECKED } from '../support/docs.js';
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
