import { describe, expect, test } from 'vitest';
import { githubToken, pemKey } from '../rules/sample-secrets.js';
import { checkouts, gatedRepo } from '../support/sandbox.js';

const leak = `export const token = '${githubToken}';\n`;

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  test('a commit with accidents is refused, each is placed, and the secret is printed and stored nowhere', () => {
    const repo = gatedRepo({ diff: { maxFileMB: 0.01 } }, {}, { linked });
    const refused = repo.commit({
      'año [1].js': `\n${leak}`,
      'docs/guide.md': `${'<'.repeat(7)} HEAD\n`,
      'a.test.js': 'it.only("a", () => {});\n',
      '.env': 'A=1\n',
      id_ed25519: pemKey('ed25519'),
      'film.mp4': Buffer.alloc(20_000),
    });
    expect(refused.status).toBe(1);
    for (const place of ['año [1].js:2', 'docs/guide.md:1', 'a.test.js:1', '.env:', 'id_ed25519:1', 'film.mp4:']) {
      expect(refused.output).toContain(place);
    }
    expect(refused.output).not.toContain(githubToken);
    expect(repo.run(`grep -rl ${githubToken} "$(git rev-parse --git-common-dir)" "$HOME"`).stdout).toBe('');
  });

  test('the staged content is judged, not the disk', () => {
    const repo = gatedRepo({}, {}, { linked });
    repo.write({ 'a.js': leak }).sh('git add a.js');
    expect(repo.write({ 'a.js': 'clean\n' }).run('git commit -m "feat: add a"').output).toContain('a.js:1');
    repo.sh('git add a.js');
    expect(repo.write({ 'a.js': leak }).run('git commit -m "feat: add a"').status).toBe(0);
    expect(repo.run('git commit -am "feat: change a"').output).toContain('a.js:1');
  });

  test('a push is refused for a secret that a later commit removed, from a branch that is not checked out', () => {
    const repo = gatedRepo({}, {}, { linked });
    const leaked = repo.commitUnchecked({ 'a.js': leak });
    repo.sh('git rm -q a.js && git commit -qm "fix: remove the token" && git switch -q --detach origin/main');
    const refused = repo.run('git push origin work');
    expect(refused.status).toBe(1);
    expect(refused.output).toContain(`${leaked.slice(0, 8)} a.js:1`);
    expect(repo.sh('git ls-remote origin work')).toBe('');
  });

  test("merging main brings in main's old faults without a refusal", () => {
    const repo = gatedRepo({}, {}, { linked });
    repo.sh('git switch -q --detach');
    repo.commitUnchecked({ 'old.js': leak });
    repo.sh('git -c core.hooksPath=/dev/null push -q origin HEAD:main && git switch -q work');
    expect(repo.commit({ 'new.js': 'clean\n' }).status).toBe(0);
    repo.sh('git merge -q --no-edit origin/main && git push -q origin work');
    expect(repo.sh('git ls-remote origin work')).toContain(repo.sh('git rev-parse HEAD'));
  });
});

test('a false alarm passes once it is marked, or listed in the policy in force', () => {
  const repo = gatedRepo({ diff: { allow: { 'private-key': ['certs/'] } } });
  const files = { 'a.js': leak.replace('\n', ' // kernel-allow\n'), 'certs/test.pem': pemKey('ed25519') };
  expect(repo.commit(files).status).toBe(0);
  expect(repo.run('git push origin work').status).toBe(0);
});

test('a change cannot allow its own secret in kernel.json', () => {
  const refused = gatedRepo().commit({ 'a.js': leak, 'kernel.json': { diff: { allow: { secret: ['a.js'] } } } });
  expect(refused.status).toBe(1);
  expect(refused.output).toContain('a.js:1');
});

test('an override of the size lets no secret through, also none that only an earlier commit holds', async () => {
  const repo = gatedRepo({ diff: { maxFileMB: 0.01 } });
  const override = (command) => repo.atTerminal(`kernel override --reason Needed -- git ${command}`);
  repo.write({ 'dump.sql': leak + 'row\n'.repeat(5000) }).sh('git add -A');
  expect(await override('commit -m "Add the dump"')).toMatchObject({
    status: 1,
    output: expect.stringContaining('dump.sql:1: A secret'),
  });
  repo.write({ 'dump.sql': 'row\n'.repeat(5000) }).sh('git add -A');
  expect((await override('commit -m "Add the dump"')).status).toBe(0);

  const leaked = repo.commitUnchecked({ 'dump.sql': leak + 'row\n'.repeat(5000) });
  repo.commitUnchecked({ 'dump.sql': 'row\n'.repeat(5000) });
  repo.sh('rm -r .git/kernel/grants');
  expect(await override('push origin work')).toMatchObject({
    status: 1,
    output: expect.stringContaining(`${leaked.slice(0, 8)} dump.sql:1: A secret`),
  });
});
