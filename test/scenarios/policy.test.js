import { describe, expect, it } from 'vitest';
import { checkouts, counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const strict = { checks: { test: { run: 'test ! -e bad.js' } } };
const isGated = (repo) => repo.commit({ 'bad.js': String(Math.random()) }).output.includes('test failed');

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('editing or deleting kernel.json changes nothing until a person approves', async () => {
    const repo = gatedRepo(strict, {}, { linked });
    repo.write({ 'bad.js': '', 'kernel.json': {} }).sh('git add bad.js');
    const { status, output } = repo.run('git commit -m "Add it"');
    expect([status, output.match(/kernel approve policy/g).length]).toEqual([1, 1]);
    expect(isGated(repo)).toBe(true);
    repo.sh('rm kernel.json && kernel install-hooks && kernel doctor --fix || true');
    expect([repo.has('kernel.json'), isGated(repo)]).toEqual([false, true]);

    repo.write({ 'kernel.json': {} });
    expect(repo.run('kernel approve policy').status).toBe(1);
    expect((await repo.atTerminal('kernel approve policy')).output).toContain('checks is removed');
    expect(isGated(repo)).toBe(false);
  });
});

it("the fetched default branch's policy takes over from an approval, and cannot be shed", async () => {
  const repo = gatedRepo({});
  await repo.write({ 'kernel.json': { review: true } }).atTerminal('kernel approve policy');
  const mate = repo.sandbox.folder('mate');
  mate.sh('git clone -q ../repo.git .');
  mate.commitUnchecked({ 'kernel.json': strict });
  mate.sh('git push -q');
  expect(isGated(repo)).toBe(false);

  repo.sh('git fetch -q');
  expect(isGated(repo)).toBe(true);
  repo.sh('git push -q --no-verify origin work && git remote set-head origin work');
  expect(isGated(repo)).toBe(true);
  repo.sh('git remote remove origin');
  expect(isGated(repo)).toBe(true);
});

it("without a remote the first install's version holds, even when kernel's own record is tampered with", async () => {
  const repo = new Sandbox().repo({ 'kernel.json': strict });
  repo.sh('kernel install-hooks');
  expect(repo.commit({ 'kernel.json': {} }).status).toBe(0);
  expect(isGated(repo)).toBe(true);

  for (const tampering of [
    'perl -pi -e "s/bad.js/other/" .git/kernel/policy.json',
    'rm -r .git/kernel; kernel install-hooks',
  ]) {
    repo.run(tampering);
    expect(repo.commit({}).output).toContain('policy in force is missing or was edited');
  }
  await repo.atTerminal('kernel approve policy');
  expect(repo.commit({}).status).toBe(0);
});

it('a direct push that changes the policy needs the same approval', async () => {
  const repo = gatedRepo({ ...strict, protectedBranches: [] });
  repo.commit({ 'kernel.json': { protectedBranches: [] } });
  expect(repo.run('git push origin work:main').output).toContain('no person has approved');
  await repo.atTerminal('kernel approve policy');
  repo.sh('git push origin work:main');
});

it('a broken kernel.json refuses the commit with its place and the mend, staged or not', () => {
  const repo = gatedRepo(strict);
  repo.write({ 'a.js': '', 'kernel.json': '{\n  "chekcs": {}\n}\n' }).sh('git add a.js');
  expect(repo.run('git commit -m "Add it"').output).toContain(
    'kernel.json:2:3: "chekcs" is not a known key. Did you mean "checks"?',
  );
  expect(repo.run('kernel classify').status).toBe(2);

  repo.sh('git add kernel.json');
  expect(repo.write({ 'kernel.json': strict }).run('git commit -m "Add it"').output).toContain(
    'kernel.json (staged):2:3',
  );
});

it('an approved mend replaces a broken policy', async () => {
  const repo = gatedRepo(strict);
  repo.commitUnchecked({ 'kernel.json': '{ "checks": ' });
  repo.sh('git push -q --no-verify origin work:main');
  expect(repo.commit({ 'kernel.json': strict }).output).toContain('kernel.json (origin/main):1:13');
  await repo.atTerminal('kernel approve policy');
  expect(repo.commit({}).status).toBe(0);
});

it('a BOM, CRLF, comments and trailing commas are ordinary, and no change to the policy', () => {
  const clean = { checks: { test: counted('test', 'true', { stage: 'commit' }) } };
  const typed = `\ufeff// ours\r\n{\r\n"checks": { /* one */ "test": ${JSON.stringify(clean.checks.test).replace('commit', 'Commit')}, },\r\n}\r\n`;
  const repo = gatedRepo(typed);
  expect(repo.commit({ 'kernel.json': clean }).output).not.toContain('approve');
  expect(repo.sandbox.takeRuns()).toEqual(['test']);
});

it.each([
  ['origin', 'git branch -M main'],
  ['forge', 'true'],
])('hooks installed before there was a remote follow the default branch that %s gets', (remote, rename) => {
  const repo = new Sandbox().repo({ 'kernel.json': {} });
  repo.sh(`git branch -M master && kernel install-hooks && ${rename} && git init -q --bare ../new.git`);
  repo.sh(`git remote add ${remote} ../new.git && git push -qu ${remote} HEAD`);
  repo.commitUnchecked({ 'kernel.json': strict });
  repo.sh('git push -q --no-verify');
  expect(isGated(repo)).toBe(true);
});

it('doctor finds a renamed remote, and only a person makes the policy follow it', () => {
  const repo = gatedRepo({});
  repo.commitUnchecked({ 'kernel.json': strict });
  repo.sh('git remote rename origin forge && git push -q --no-verify forge work:main');
  repo.sh('kernel install-hooks', { env: { AI_AGENT: '1' } });
  expect(repo.run('kernel doctor').output).toContain('the default branch is now forge/main');
  repo.sh('kernel install-hooks');
  expect(isGated(repo)).toBe(true);
});

it('a kernel.json that is a symbolic link is refused by that name', () => {
  const repo = new Sandbox().repo({ 'shared.json': strict });
  expect(repo.run('ln -s shared.json kernel.json && kernel install-hooks').stderr).toContain('is a symbolic link');
});

it('asks for no approval of a kernel.json that is only outdated', () => {
  const repo = gatedRepo();
  const newer = repo.worktree('newer');
  newer.commitUnchecked({ 'kernel.json': { review: true } });
  newer.sh('git push -q --no-verify origin HEAD:main');
  const { stderr } = repo.run('kernel classify');
  expect(stderr).toContain('kernel.json is outdated, and origin/main applies');
  expect(stderr).not.toContain('approve policy');
  expect(repo.write({ 'kernel.json': { review: false } }).run('kernel classify').stderr).toContain('approve policy');
});
