import { describe, expect, onTestFinished } from 'vitest';
import { cloneOf, edit, newTask, signWithSsh } from '../ledger/set-up.js';
import { satelliteProject } from '../support/docs.js';
import { needs } from '../support/programs.js';
import { counted, Sandbox } from '../support/sandbox.js';

const it = needs('ssh-keygen');
const checks = { cents: counted('cents', '! grep float {files}', { files: ['web/**'] }) };

function propose(repo, flags = '--enforced-by cents', constraint = 'No floats for money') {
  const command = `kernel new adr --json --title Cents --scope 'src/billing/**' --constraint '${constraint}' ${flags}`;
  return repo.run(command).json.id;
}

function proposed({ config = {}, remote = true } = {}) {
  const repo = new Sandbox().repo({ 'kernel.json': { checks, ...config }, 'src/billing/a.js': 'a\n' }, { remote });
  const id = propose(repo);
  repo.commitUnchecked({});
  if (remote) repo.sh('git push -q');
  return { repo, id };
}

const statusOf = (repo, id) => repo.run(`kernel show ${id} --json`).json.status;
async function ratify(repo, command) {
  expect(await repo.atTerminal(`kernel ${command}`)).toMatchObject({ status: 0 });
}

describe('a decision', () => {
  it('binds only once a person has signed it on the default branch, and then in every clone', async () => {
    const { repo, id } = proposed();
    const other = cloneOf(repo, 'other');
    expect(other.sh('kernel context src/billing/a.js')).not.toContain('No floats');
    expect(repo.run('kernel review --json').json.queue).toMatchObject([{ id }]);
    expect(await repo.atTerminal(`kernel accept ${id}`)).toMatchObject({
      status: 9,
      output: expect.stringMatching(/gpg.format ssh/),
    });
    const key = signWithSsh(repo);
    expect(repo.run(`kernel accept ${id}`).status).toBe(1);
    expect((await repo.atTerminal(`kernel accept ${id}`, { env: { AI_AGENT: '1' } })).status).toBe(1);
    expect((await repo.atTerminal(`kernel accept ${id}`, { answer: 'no' })).status).toBe(1);
    expect(await repo.worktree('work').atTerminal(`kernel accept ${id}`)).toMatchObject({
      output: expect.stringContaining(`cd ${repo.path} && git switch main && git pull && kernel accept ${id}`),
    });
    expect(statusOf(repo, id)).toBe('proposed');

    const main = repo.sh('git ls-remote origin main');
    await ratify(repo, `accept ${id}`);
    expect(repo.sh('git ls-remote origin main')).toBe(main);
    expect(other.sh('git fetch -q && kernel context src/billing --budget 1')).toContain('No floats for money');
    expect(other.sh('kernel context README.md')).not.toContain('No floats');
    expect(cloneOf(repo, 'new').run(`kernel show ${id} --json`).json).toMatchObject({
      status: 'accepted',
      ratified: { by: 'Test <test@example.com>', key },
    });
    expect(other.run(`kernel amend ${id} --constraint Whatever`).status).toBe(6);
  });

  it('survives a squash and a rebase in its file alone, and is void once its constraint is edited', async () => {
    const { repo, id } = proposed({ remote: false });
    signWithSsh(repo);
    repo.sh('kernel install-hooks');
    await ratify(repo, `accept ${id}`);
    repo.sh('git switch -qc record');
    expect(repo.commit({}, `docs: mark ${id} as accepted`)).toMatchObject({ status: 0 });
    repo.sh('kernel uninstall-hooks && git switch -q main');
    repo.commitUnchecked({ 'other.md': 'text\n' });
    repo.sh('git rebase -q main record && git switch -q main && git merge -q --squash record && git commit -qm Squash');
    repo.sh('git clone -q . ../copy && git -C ../copy remote remove origin');
    const copy = repo.sandbox.folder('copy');
    expect(statusOf(copy, id)).toBe('accepted');
    expect(copy.run('kernel check').status).toBe(0);

    const undo = edit(copy, id, 'No floats', 'Few floats');
    expect(statusOf(copy, id)).toBe('proposed');
    expect(copy.run('kernel check')).toMatchObject({ status: 8, stdout: expect.stringMatching(/void/) });
    undo();
    edit(copy, id, /(?<=signature: ")[^"]+/, (signed) => btoa(atob(signed).replace('"by":"Test', '"by":"Boss')));
    expect(statusOf(copy, id)).toBe('proposed');
    const forged = propose(copy);
    edit(copy, forged, 'proposed', 'accepted');
    expect(copy.run(`kernel show ${forged} --json`)).toMatchObject({
      json: { status: 'proposed' },
      stderr: expect.stringMatching(/nobody/),
    });
  });

  it('requires its check at commit, ship, push and verify, whatever the branch does to its file', async () => {
    const { repo, id } = proposed();
    const breach = { 'src/billing/a.js': 'float\n' };
    const required = (folder) => folder.write(breach).run('kernel classify --json').json.checks.includes('cents');
    const work = cloneOf(repo, 'work');
    work.sh('kernel install-hooks && git switch -qc work');
    expect(required(work)).toBe(false);
    signWithSsh(repo);
    await ratify(repo, `accept ${id}`);
    work.sh('git fetch -q');
    expect(work.commit(breach)).toMatchObject({ status: 1, stderr: expect.stringMatching(/cents/) });
    edit(work, id, 'src/billing/**', 'nothing/**');
    expect(work.commit(breach).status).toBe(1);
    work.sh('rm -r project-docs');
    expect(work.commit({ ...breach, 'kernel.json': { checks, docs: 'elsewhere' } }).status).toBe(1);

    work.commitUnchecked({ 'kernel.json': { checks } });
    expect(work.commit({ 'src/billing/b.js': 'float\n' }).status).toBe(1);
    work.sh('git reset -q --hard');
    repo.sandbox.takeRuns();
    expect(work.commit({ 'src/other.js': 'b\n' }).status).toBe(0);
    expect(repo.sandbox.takeRuns()).toEqual([]);
    expect(work.run('kernel ship run').status).toBe(1);
    expect(work.run('git push -q origin work')).toMatchObject({ status: 1, stderr: expect.stringMatching(/cents/) });
    const ci = cloneOf(repo, 'ci');
    ci.sh('git fetch -q ../work work && git switch -q --detach FETCH_HEAD');
    expect(ci.run('kernel verify --base origin/main --json').json.findings).toMatchObject([{ check: 'cents' }]);

    await ratify(repo, `reject ${id} --reason "Too strict"`);
    expect(ci.run('kernel verify --base origin/main').status).toBe(0);
  });

  it('is superseded only by an accepted one, signed by a key that the policy lists', async () => {
    const { repo, id } = proposed({ remote: false });
    const key = signWithSsh(repo);
    repo.commitUnchecked({ 'kernel.json': { checks, ratifiers: [key] } });
    await ratify(repo, `accept ${id}`);
    const next = propose(repo, `--supersedes ${id}`, 'Decimals for money');
    repo.commitUnchecked({});
    expect(statusOf(repo, id)).toBe('accepted');
    signWithSsh(repo, 'stranger');
    expect(await repo.atTerminal(`kernel accept ${next}`)).toMatchObject({
      status: 1,
      output: expect.stringMatching(/ratifiers/),
    });
    repo.sh('git config user.signingKey "$HOME/key.pub"');
    await ratify(repo, `accept ${next}`);
    expect(statusOf(repo, id)).toBe('superseded');
    expect(repo.sh('kernel context').match(/\w+ for money/g)).toEqual(['Decimals for money']);
    repo.write({ 'kernel.json': { checks, ratifiers: ['SHA256:another'] } });
    expect(statusOf(repo, next)).toBe('proposed');
  });

  needs('gpg', 'gpgv')('can be signed with an OpenPGP key that other clones do not have', async () => {
    const { repo, id } = proposed();
    onTestFinished(() => void repo.run('gpgconf --kill gpg-agent'));
    repo.sh("gpg --batch -q --passphrase '' --quick-generate-key 'Test <test@example.com>' ed25519 sign");
    await ratify(repo, `accept ${id}`);
    const elsewhere = { env: { HOME: repo.sandbox.folder('other-home').path } };
    expect(cloneOf(repo, 'other').run(`kernel show ${id} --json`, elsewhere).json).toMatchObject({
      status: 'accepted',
      ratified: { key: expect.stringMatching(/^[0-9A-F]{40}$/) },
    });
  });
});

describe('a project with a docs repository', () => {
  it('keeps tasks, claims and decisions there, and runs their checks in the code', async () => {
    const { api, docs } = satelliteProject();
    const config = JSON.parse(docs.read('kernel.json'));
    docs.commitUnchecked({ 'kernel.json': { ...config, repos: { api: { ...config.repos.api, checks } } } });
    docs.sh('git -c core.hooksPath=/dev/null push -q');
    const [id, task] = [propose(api), newTask(api, 'Cents', '--verify cents')];
    expect(task).toMatchObject({ scope: ['api:src/**'], path: `${docs.path}/tasks/${task.id}.md` });
    signWithSsh(docs);
    await ratify(api, `accept ${id}`);
    expect(docs.run(`kernel claim ${task.id}`).status).toBe(4);
    api.sh(`git switch -qc work && kernel claim ${task.id}`);
    expect(docs.sh('git ls-remote origin')).toContain(`refs/kernel/claims/${task.id}`);

    expect(api.commit({ 'src/billing/a.js': 'float\n' }).stderr).toContain('cents');
    api.commitUnchecked({});
    expect(api.run('kernel done').status).toBe(1);
    expect(docs.commit({}, 'docs: add the decision').status).toBe(0);
    const { findings } = api.run('kernel verify --base origin/main --docs ../docs --json').json;
    expect(findings).toContainEqual(expect.objectContaining({ check: 'cents' }));
    api.write({ 'src/billing/a.js': 'cents\n' }).sh('kernel done && kernel check');
    expect(api.run('kernel session close --json').json.next).toBeUndefined();

    // No request guards this default branch.
    const file = `decisions/${id}.md`;
    docs.sh('git push -q');
    docs.write({ [file]: docs.read(file).replace('No floats', 'Some floats') });
    expect(docs.run(`git commit -m "docs: ease it" ${file}`).stderr).toContain('voids an accepted decision');
    docs.sh(`git rm -qf ${file} && git -c core.hooksPath=/dev/null commit -qm "docs: drop it"`);
    expect(docs.run('git push').stderr).toContain(`kernel reject ${id}`);
    docs.sh(`git checkout HEAD^ ${file} && echo Why >> ${file} && git commit -qm "docs: explain it" ${file}`);
    docs.sh('git push -q');
  });
});
