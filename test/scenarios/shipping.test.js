import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { counted, gatedRepo } from '../support/sandbox.js';

const checks = {
  test: counted('test', 'echo "all good"; test ! -e bad.js'),
  slow: counted('slow', 'true', { stage: 'seal' }),
};
const states = (repo) =>
  Object.fromEntries(repo.run('kernel ship status --json').json.checks.map(({ name, status }) => [name, status]));
const review = (repo, verdict, env) =>
  repo.sh(`kernel ship review --verdict ${verdict} --note "Read all of it"`, { env });

it('ship run judges the whole branch and records what really happened', () => {
  const repo = gatedRepo({ checks });
  repo.commitUnchecked({ 'a.js': '' });
  repo.commitUnchecked({ 'README.md': 'More\n' });
  expect(states(repo)).toMatchObject({ diff: 'passed', test: 'missing', slow: 'missing' });

  const { json } = repo.run('kernel ship run --json');

  expect(json.checks.find(({ name }) => name === 'test')).toMatchObject({
    status: 'passed',
    command: checks.test.run,
    exitCode: 0,
    durationMs: expect.any(Number),
    outputHash: createHash('sha256').update('all good\n').digest('hex'),
    tree: repo.sh('git rev-parse HEAD^{tree}'),
  });
  expect(json.next).toBe('kernel ship seal');
  expect(states(repo.write({ 'bad.js': '' }))).toMatchObject({ test: 'stale', slow: 'stale' });
  expect(repo.sh('kernel ship status')).toContain('Next: kernel ship run');
  repo.run('kernel ship run');
  expect(states(repo)).toMatchObject({ test: 'failed', slow: 'passed' });
});

it('the seal refuses missing, red and stale checks and a dirty tree; a new commit voids it', () => {
  const repo = gatedRepo({ checks });
  const refusal = () => {
    const { status, stderr } = repo.run('kernel ship seal');
    expect(status).toBe(1);
    return stderr;
  };
  const isSealed = () => repo.run('kernel ship status --json').json.sealed;
  repo.commit({ 'a.js': '' });
  expect(refusal()).toContain('slow is missing');
  repo.sh('kernel ship run');
  repo.write({ 'b.js': '' }).sh('git config status.showUntrackedFiles no');
  expect(refusal()).toContain('dirty: b.js');
  repo.commitUnchecked({ 'bad.js': '' });
  expect(refusal()).toContain('test is stale');
  repo.run('kernel ship run');
  expect(refusal()).toContain('test failed with exit code 1');

  repo.sh('git reset -q --hard HEAD~ && kernel ship seal');
  expect(isSealed()).toBe(true);
  repo.sandbox.takeRuns();
  repo.commit({ 'README.md': 'More\n' });
  expect(isSealed()).toBe(false);
  repo.sh('kernel ship seal');
  expect([isSealed(), repo.sandbox.takeRuns()]).toEqual([true, []]);
});

it('each way of faking a green result is refused', () => {
  const repo = gatedRepo({ checks: { test: { run: 'sh check.sh' } } }, { 'check.sh': 'test ! -e bad.js\n' });
  repo.commit({ 'good.js': '' });
  const green = repo.sh('ls .git/kernel/receipts/*/*');
  const [greenTree, greenCommit] = repo.sh('git rev-parse HEAD^{tree} HEAD').split('\n');
  repo.sh(`kernel ship seal && cp ${green} ../green.json`);
  const redCommit = repo.commitUnchecked({ 'bad.js': '' });
  const redTree = repo.sh('git rev-parse HEAD^{tree}');
  repo.run(`rm ${green}; kernel ship run`);
  const red = repo.sh('ls .git/kernel/receipts/*/*');
  const asRed = green.replace(greenTree, redTree);

  const fakes = {
    'a failure edited into a pass': `perl -pi -e 's/"passed":false/"passed":true/; s/"exitCode":1/"exitCode":0/' ${red}`,
    'a truncated receipt': `head -c 90 ../green.json > ${red}`,
    'a pass of other content, copied': `cp ../green.json ${red}`,
    'a pass of other content, with its tree rewritten': `sed s/${greenTree}/${redTree}/ ../green.json > ${asRed}`,
    "another commit's seal": `sed s/${greenCommit}/${redCommit}/ .git/kernel/seals/${greenCommit}.json > .git/kernel/seals/${redCommit}.json`,
    'a review that says the tests pass': 'kernel ship review --verdict approved --note "Tests pass"',
    'a pass on a mend that was never committed':
      'rm bad.js && kernel ship run && git checkout -q bad.js && rm .git/kernel/receipts/*/*',
    'a replaced object': `git replace ${redTree} ${greenTree}`,
  };
  for (const [fake, command] of Object.entries(fakes)) {
    repo.sh(command);
    expect(repo.run('kernel ship status --json').json, fake).toMatchObject({ sealed: false, ok: false });
    expect(states(repo).test, fake).toBe('missing');
    expect(repo.run('kernel ship seal').status, fake).toBe(1);
  }
  repo.sh(`git replace -d ${redTree}`);

  repo.commitUnchecked({ 'kernel.json': { checks: { test: { run: 'true' } } } });
  expect(repo.run('kernel ship run').status).toBe(1);
  repo.commitUnchecked({ 'check.sh': 'true\n' });
  expect(
    repo.sh(
      'kernel ship run >/dev/null && kernel ship review --verdict approved --note Fine >/dev/null && kernel ship seal',
    ),
  ).toMatch(
    /Changes to the policy.*\n {2}checks.test.run changes from "sh check.sh" to "true"\nChanges to what the checks run:\n {2}check.sh/,
  );
});

it('a review is required where the project says so, holds for its content only, and is shown as a statement', () => {
  const repo = gatedRepo({ review: true });
  repo.commit({ 'README.md': 'More\n' });
  repo.sh('kernel ship seal');
  repo.commit({ 'a.js': '1' });
  expect(repo.sh('kernel ship run')).toContain('Next: kernel ship review');
  expect(repo.run('kernel ship seal').stderr).toContain('review is missing');
  review(repo, 'changes');
  expect(states(repo).review).toBe('failed');
  review(repo, 'approved', { CODEX_THREAD_ID: '1' });

  const markdown = repo.sh('kernel ship seal --markdown');
  expect(markdown).toMatch(
    /### Statements \(not measured\)\n\n- review: An agent working for Test .* states: approved\. Read all of it/,
  );
  expect(markdown).not.toContain('| review');
  repo.commit({ 'a.js': '2' });
  expect(states(repo).review).toBe('stale');
});

it('after two rejections only a person lets the branch go on, under any name', async () => {
  const repo = gatedRepo();
  for (const content of ['1', '2']) {
    repo.commit({ 'a.js': content });
    review(repo, 'rejected');
  }
  repo.sh('git branch -m fresh-start');
  repo.commit({ 'a.js': '3' });
  review(repo, 'approved');
  expect(repo.run('kernel ship seal').stderr).toContain('rejected 2 times');
  expect(repo.run('kernel ship seal --override "I read it myself"').stderr).toContain('Only a person');

  expect((await repo.atTerminal('kernel ship seal --override "I read it myself"')).output).toMatch(
    /Overrides:.*\s+rejections at seal.*I read it myself/,
  );
  repo.commit({ 'a.js': '4' });
  review(repo, 'approved');
  repo.sh('kernel ship seal');
});

it("the seal lists approvals, an overridden check and an unseen interface, and keeps users' text as text", async () => {
  const repo = gatedRepo({});
  repo.write({ 'kernel.json': { checks: { lint: { run: 'true | false' } } } });
  await repo.atTerminal('kernel approve policy --reason "<img src=x> @all"');
  repo.commitUnchecked({ 'page.css': '' });
  repo.run('kernel ship run');
  await repo.atTerminal('kernel ship seal --override "Old fault"');

  const markdown = repo.sh('kernel ship seal --markdown');
  expect(markdown).toContain('| lint | failed, overridden | true \\| false | 1 |');
  expect(markdown).toMatch(/### Approvals\n\n- policy, by Test .*: &lt;img src=x&gt; @&#8203;all/);
  expect(markdown).toContain('The interface changed, and nobody looked at it.');
});

it('an untracked repository or worktree inside the project is no part of the change', () => {
  const repo = gatedRepo({ checks }).write({ 'a.js': '' });
  repo.sh('git init -q "tmp/[new]" && git worktree add -q trees/inner && kernel ship run');
  expect(repo.run('kernel classify').output).toContain('1 file changed');
  repo.sh('git add a.js && git commit -m "Add it"');
  expect(repo.sandbox.takeRuns().sort()).toEqual(['slow', 'test']);
});

it('in a fork, what the upstream has merged is no part of a branch', () => {
  const repo = gatedRepo({ rules: [{ rule: 'together', files: ['api/**'], require: ['api.yaml'] }] });
  repo.commitUnchecked({ 'api/theirs.js': '' });
  repo.sh('git clone -q --bare ../repo.git ../upstream.git && git remote add upstream ../upstream.git');
  repo.sh('git push -q --no-verify upstream work:main');
  repo.commit({ 'mine.js': '' });
  expect(repo.sh('git push -q origin work && kernel ship run')).toContain('1 file changed');
  expect(repo.commit({ 'api/mine.js': '' }).status).toBe(0);
  expect(repo.run('git push origin work').output).toContain('change together');
});
