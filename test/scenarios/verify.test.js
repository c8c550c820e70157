import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { needs } from '../support/programs.js';
import { counted, gatedRepo, projectRoot, Sandbox } from '../support/sandbox.js';

const config = {
  commits: { language: 'en', conventional: true },
  checks: { test: counted('test', 'test ! -e src/bad.js'), slow: counted('slow', 'true', { stage: 'seal' }) },
  rules: [
    { rule: 'forbid', files: ['src/**'], pattern: 'console\\.log', message: 'Use the logger.' },
    { rule: 'protected-paths', files: ['migrations/**'] },
  ],
  review: true,
};
const template = (name) => join(projectRoot, 'templates/ci', name);

function freshClone(repo, flags = '') {
  const clone = repo.sandbox.folder('ci');
  clone.sh(`git clone -q ${flags} --branch work "file://${repo.sandbox.path}/repo.git" .`);
  return clone;
}

function pushedWithoutHooks() {
  const repo = gatedRepo(config);
  repo.sh('rm .git/hooks/*');
  repo.commit({ 'src/bad.js': 'ok();\nconsole.log(1);\n', 'kernel.json': {} }, 'corrige el cálculo del total');
  repo.sh('git push origin work');
  return repo;
}

it("catches, in a fresh clone and under the base's policy, a commit that was pushed with the hooks removed", () => {
  const repo = pushedWithoutHooks();
  const commit = repo.sh('git rev-parse HEAD');
  const { status, json } = freshClone(repo).run('kernel verify --base origin/main --json');

  expect([status, json.ok]).toEqual([1, false]);
  expect(json.findings).toEqual(
    expect.arrayContaining([
      { check: 'message', commit, message: expect.stringContaining('looks Spanish') },
      { check: 'message', commit, message: expect.stringContaining('Conventional Commits') },
      { check: 'rules', path: 'src/bad.js', line: 2, message: expect.stringContaining('Use the logger.') },
      { check: 'test', message: expect.stringContaining('exit code 1') },
    ]),
  );
  expect(json.forReviewers.join('\n')).toContain('kernel.json: checks is removed');
});

it('trusts no receipt, judges --head and not the disk, and lists what needs a person without failing', () => {
  const repo = gatedRepo(config);
  repo.commitUnchecked({ 'migrations/1.sql': 'select 1;\n' });
  repo.run('kernel ship run; git switch -q --detach main');
  repo.sandbox.takeRuns();

  const { status, json } = repo.write({ 'src/bad.js': '' }).run('kernel verify --base main --head work --json');

  expect([status, json.findings, repo.sandbox.takeRuns().sort()]).toEqual([0, [], ['slow', 'test']]);
  expect(json.forReviewers).toEqual([expect.stringContaining('review'), expect.stringContaining('migrations/1.sql')]);
});

it('takes the policy from the head where the base has none, and finds a kernel.json that would break the next base', () => {
  const repo = new Sandbox().repo();
  repo.commitUnchecked({ 'kernel.json': config, 'src/bad.js': '' });
  expect(repo.run('kernel verify --base HEAD~').stdout).toContain('[test] test failed');
  repo.commitUnchecked({ 'kernel.json': '{' });
  expect(repo.run('kernel verify --base HEAD~ --json').json.findings).toContainEqual(
    expect.objectContaining({ check: 'policy' }),
  );
});

it.each(['--depth 1', '--depth 1 --no-single-branch'])(
  'a clone made with %s gets a message and a command that works',
  (flags) => {
    const clone = freshClone(pushedWithoutHooks(), flags);
    const { status, json } = clone.run('kernel verify --base origin/main --json');
    expect([status, json.error.message]).toEqual([9, expect.stringContaining('shallow')]);
    clone.sh(json.error.next);
    expect(clone.run('kernel verify --base origin/main').status).toBe(1);
  },
);

it("the GitHub template's step writes annotations and a job summary, in which names stay text", () => {
  const repo = pushedWithoutHooks();
  repo.commit({ 'src/a,b:\n::warning::<b>.js': 'console.log(1);\n' });
  repo.sh('git push origin work');
  const step = parse(readFileSync(template('github-verify.yml'), 'utf8')).jobs.verify.steps.at(-1);
  const env = { BASE: 'main', GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(repo.sandbox.home.path, 'summary.md') };

  const { status, output } = freshClone(repo).run(step.run, { env });

  expect(status).toBe(1);
  expect(output).toMatch(/^::error file=src\/bad.js,line=2,title=kernel rules::.*Use the logger/m);
  expect(output).toContain('::error file=src/a%2Cb%3A%0A%3A%3Awarning%3A%3A<b>.js,line=1,');
  expect(output).not.toMatch(/^\s*::warning/m);
  const summary = repo.sandbox.home.read('summary.md');
  expect(summary).toMatch(/^## kernel verify: \d findings in 2 commits[\s\S]*### For the reviewers/);
  expect(summary).not.toContain('<b>');
});

it("the GitLab template's script refuses an unpinned kernel, and finds the same", () => {
  const [install, ...rest] = parse(readFileSync(template('gitlab-verify.yml'), 'utf8'))['kernel-verify'].script;
  const clone = freshClone(pushedWithoutHooks(), '--single-branch');
  expect(clone.run(install, { env: { KERNEL_PACKAGE: 'git+file:///kernel.git#main' } }).stderr).toContain(
    'KERNEL_PACKAGE',
  );
  expect(clone.run(rest.join(' && '), { env: { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main' } }).stdout).toContain(
    'Use the logger.',
  );
});

needs('actionlint')('the GitHub template passes actionlint', () => {
  expect(new Sandbox().home.run(`actionlint "${template('github-verify.yml')}"`)).toMatchObject({
    status: 0,
    output: '',
  });
});
