import { describe, expect, test } from 'vitest';
import { checkouts, gatedRepo, Sandbox } from '../support/sandbox.js';

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  test('an old codebase adopts rules: its faults stay, and new ones are refused in its own words', () => {
    const rules = [
      { rule: 'no-comments', files: ['src/**'], message: 'Name it instead.' },
      { rule: 'imports', files: ['src/domain/**'], forbid: ['src/infra/**'], message: 'Keep the domain pure.' },
      { rule: 'forbid', files: ['src/**'], pattern: 'console\\.log', message: 'Use the logger.' },
    ];
    const old = "// old\nimport '@/infra/db';\nconsole.log(1);\n";
    const files = { 'tsconfig.json': { compilerOptions: { paths: { '@/*': ['./src/*'] } } }, 'src/domain/a.ts': old };
    const repo = gatedRepo({ rules }, files, { linked });
    expect(repo.commit({ 'src/domain/a.ts': `${old}export {};\n` }).status).toBe(0);

    const refused = repo.commit({ 'src/domain/b.ts': old, 'src/c.py': 'a = 1  # new\n' });
    expect(refused.status).toBe(1);
    expect(refused.output).toContain('src/domain/b.ts:1: Name it instead.');
    expect(refused.output).toContain('src/domain/b.ts:2: Keep the domain pure.');
    expect(refused.output).toContain('src/domain/b.ts:3: Use the logger.');
    expect(refused.output).toContain('src/c.py:1: Name it instead.');
  });

  test('files that change together may come in two commits, and in two pushes once both are there', () => {
    const rules = [{ rule: 'together', files: ['src/api/**'], require: ['openapi.yaml'] }];
    const repo = gatedRepo({ rules }, {}, { linked });
    expect(repo.commit({ 'src/api/a.js': 'a\n' }).status).toBe(0);
    const refused = repo.run('git push origin work');
    expect(refused.status).toBe(1);
    expect(refused.output).toContain('but not openapi.yaml');

    expect(repo.commit({ 'openapi.yaml': 'a: 1\n' }).status).toBe(0);
    expect(repo.run('git push origin work').status).toBe(0);
    expect(repo.commit({ 'src/api/a.js': 'b\n' }).status).toBe(0);
    expect(repo.run('git push origin work').status).toBe(0);
  });
});

test('a protected path needs a person, whose yes covers that content through the push and no other', async () => {
  const repo = gatedRepo({ rules: [{ rule: 'protected-paths', files: ['migrations/**'] }] });
  expect(repo.commit({ 'migrations/1.sql': 'one\n' }).status).toBe(1);
  expect((await repo.atTerminal('kernel override --reason "reviewed"')).status).toBe(0);
  expect(repo.commit({}).status).toBe(0);
  expect(repo.run('git push origin work').status).toBe(0);

  expect(repo.commit({ 'migrations/1.sql': 'two\n' }).output).toContain('migrations/1.sql: This path is protected');
  expect(repo.run('git rm -qf migrations/1.sql && git commit -m "chore: drop it"').output).toContain('was deleted');
});

test('a misnamed branch is refused at the commit, and at the push by its name on the remote', () => {
  const repo = gatedRepo({ rules: [{ rule: 'branch-name', pattern: '^feat/' }] });
  expect(repo.commit({ 'a.js': 'a\n' }).output).toContain('"work" does not match ^feat/');
  repo.sh('git branch -m feat/a');
  expect(repo.commit({}).status).toBe(0);
  expect(repo.run('git push origin feat/a:other').output).toContain('"other" does not match ^feat/');
  expect(repo.run('git push origin feat/a').status).toBe(0);

  const advice = (push) => /Next: (.*)/.exec(repo.run(push).output)?.[1];
  expect(advice('git push origin HEAD:other')).toBe('git push origin HEAD:refs/heads/<new name>');
  const rename = advice('git branch other && git push origin other');
  repo.sh(rename.replaceAll('<new name>', 'feat/b'));
  expect(repo.sh('git ls-remote --heads origin').match(/heads\/.*/g)).toEqual([
    'heads/feat/a',
    'heads/feat/b',
    'heads/main',
  ]);
});

test('the default branch needs no matching name, whatever it is called', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { rules: [{ rule: 'branch-name', pattern: '^feat/' }] } });
  repo.sh('git branch -m develop && git clone -q --bare . ../origin.git && git clone -q ../origin.git ../clone');
  const clone = repo.sandbox.folder('clone');
  clone.sh('kernel install-hooks');
  expect(clone.commit({ 'a.js': 'a\n' }).status).toBe(0);
});

test.runIf(process.platform === 'linux')('an amend may restore what the parent has, and adds nothing else', () => {
  const rules = [{ rule: 'no-comments' }, { rule: 'protected-paths', files: ['*.sql'] }];
  const old = { 'a.js': '// old\na();\n', '1.sql': 'one\n' };
  const repo = gatedRepo({ rules }, old);
  repo.commitUnchecked({ 'a.js': 'b();\n', '1.sql': 'two\n' });
  repo.write({ ...old, 'a.js': '// old\nb();\n' });
  expect(repo.run('git commit -a -m --amend').output).toContain('a.js:1');
  repo.sh('git -c alias.mend="commit --amen" mend -a --no-edit');
  expect(repo.write({ 'a.js': '// new\nb();\n' }).run('git commit -a --amend --no-edit').output).toContain('a.js:1');
});
