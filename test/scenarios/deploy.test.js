import { expect, it } from 'vitest';
import { UNCHECKED } from '../support/docs.js';
import { counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const deploy = {
  production: { run: 'echo "$KERNEL_DEPLOY_TARGET $KERNEL_DEPLOY_COMMIT" >> "$RUNS"; echo noise' },
  broken: { run: 'exit 3' },
};
const PUSH = `${UNCHECKED} push -q`;

it('deploys only a clean, pushed commit of the default branch that passes the gate, and records it', () => {
  const repo = gatedRepo({ deploy, checks: { test: counted('test', '! test -f red.js') } });
  const refusal = (command = 'kernel deploy production') => {
    const { status, stderr } = repo.run(command);
    expect(status).not.toBe(0);
    return stderr;
  };
  expect(refusal()).toContain('Only main is deployed');
  repo.sh('git switch -q main');
  expect(refusal('kernel deploy prodution')).toContain('Did you mean "production"?');
  repo.write({ 'red.js': '1\n' });
  expect(refusal()).toContain('dirty: red.js');
  repo.commitUnchecked({});
  expect(refusal()).toContain('not pushed to origin/main');
  repo.commitUnchecked({ 'README.md': '# Only docs\n' });
  repo.sh(PUSH);
  expect(refusal()).toContain('test failed');
  expect(repo.sandbox.takeRuns()).toEqual(['test']);

  repo.sh('git rm -q red.js');
  const head = repo.commitUnchecked({});
  repo.sh(`${PUSH} && kernel deploy production --dry-run`);
  expect(repo.run('kernel deploy production --json').json).toMatchObject({ ok: true, commit: head, isShared: true });
  expect(repo.sandbox.takeRuns()).toEqual(['test', `production ${head}`]);
  expect(repo.run('kernel deploy broken')).toMatchObject({ status: 1, stdout: expect.stringContaining('exit code 3') });

  for (const [at, body] of ['junk', 'null', '{"format":1,"at":"soon"}'].entries()) {
    const record = repo.sh(`git commit-tree HEAD^{tree} -m deploy -m '${body}'`);
    repo.sh(`git push -q --no-verify origin ${record}:refs/kernel/deployments/bad-${at}`);
  }
  repo.sh('git clone -q ../repo.git ../other');
  const listed = repo.sandbox.folder('other').run('kernel deploy --list --json').json;
  expect(listed.damaged).toHaveLength(3);
  expect(listed.deployments).toMatchObject([
    { target: 'broken', result: 'failed', exitCode: 3 },
    { target: 'production', result: 'succeeded', commit: head, by: 'Test <test@example.com>' },
  ]);
  repo.sh('git reset -q --hard HEAD~3');
  expect(refusal()).toContain('main is behind');
  repo.sh('git switch -q --detach && kernel deploy production && mv ../repo.git ../away.git');
  expect(refusal()).toContain('did not answer');
});

it('deploys the only target without a remote, as the policy in force declares it', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { deploy: { live: counted('approved') } } });
  repo.sh('kernel install-hooks');
  repo.commitUnchecked({ 'kernel.json': { deploy: { live: counted('unapproved') } } });
  repo.sh('kernel deploy && kernel deploy');
  expect(repo.sandbox.takeRuns()).toEqual(['approved', 'approved']);
});
