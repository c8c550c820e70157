import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/project/parse-config.ts';
import { places, rulesOf, staging } from './judge.js';

describe('forbid', () => {
  const rule = { rule: 'forbid', pattern: 'console\\.log' };

  test('matches added lines of the named text files', async () => {
    const files = {
      'src/a.js': 'console.log(1)\nconsole.log(2)\n',
      'src/a.bin': '\0console.log',
      'b.js': 'console.log',
    };
    const repo = staging(files, { 'src/a.js': 'console.log(1)\n' });
    const findings = await rulesOf(repo, { ...rule, files: ['src/**'], message: 'Use the logger.' });
    expect(findings).toEqual([{ path: 'src/a.js', line: 2, message: 'Use the logger.' }]);
  });

  test('sees neither a BOM nor a carriage return, and knows Unicode and letter case', async () => {
    const repo = staging({ 'a.txt': '\uFEFFÉ-x\r\nplain\r\né-X\r\n' });
    const lines = async (settings) => (await rulesOf(repo, { ...rule, ...settings })).map(({ line }) => line);
    expect(await lines({ pattern: '^\\p{Lu}-x$' })).toEqual([1]);
    expect(await lines({ pattern: '^é\\-x$', ignoreCase: true })).toEqual([1, 3]);
  });

  test('does not object to the kernel.json that declares it, and takes no mark', async () => {
    const own = { rule: 'forbid', pattern: 'FIXME' };
    const repo = staging({ 'kernel.json': { rules: [own] }, 'a.js': 'FIXME // kernel-allow' });
    expect(places(await rulesOf(repo, own))).toEqual(['a.js:1']);
  });

  test('a pattern that would run for ever is stopped, and refuses the change', async () => {
    const findings = await rulesOf(staging({ 'a.txt': `b\n${'a'.repeat(80)}!\n` }), { ...rule, pattern: '^(a+)+$' });
    expect(findings).toEqual([{ path: 'a.txt', line: 2, message: expect.stringContaining('time limit') }]);
  });
});

describe('together', () => {
  const rule = { rule: 'together', files: ['src/api/**'], require: ['openapi.yaml', 'docs/**'] };

  test('lets a commit through, and wants each companion by the push', async () => {
    const repo = staging({ 'src/api/a.ts': 'a' });
    expect(await rulesOf(repo, rule)).toEqual([]);
    repo.commitUnchecked({ 'docs/api.md': 'a' });
    const message = expect.stringContaining('changes src/api/a.ts, but not openapi.yaml)');
    expect(await rulesOf(repo, rule, { since: 'HEAD~' })).toEqual([{ path: 'src/api/a.ts', message }]);
    repo.commitUnchecked({ 'openapi.yaml': 'a' });
    expect(await rulesOf(repo, rule, { since: 'HEAD~2' })).toEqual([]);
    expect(await rulesOf(repo, rule, { since: 'HEAD~' })).toEqual([]);
  });
});

describe('protected-paths', () => {
  test('asks a person about each edit, addition, deletion and move, bound to the content', async () => {
    const repo = staging({ 'db/edit': 'new', 'db/add': 'b', free: 'c' }, { 'db/edit': 'old', 'db/move': 'd' });
    repo.sh('git mv db/move moved');
    const findings = await rulesOf(repo, { rule: 'protected-paths', files: ['db/'] });
    expect(findings.map(({ needsPerson }) => needsPerson)).toEqual(
      [`db/add ${repo.sh('git rev-parse :db/add')}`, `db/edit ${repo.sh('git rev-parse :db/edit')}`]
        .concat(`db/move ${'0'.repeat(40)}`)
        .map((subject) => ({ refusal: 'protected-paths', subject })),
    );
  });
});

describe('branch-name', () => {
  test('judges working branches, but not main or a detached HEAD', async () => {
    const repo = staging({ 'a.txt': 'a' });
    const on = (move) => {
      repo.sh(`git switch -q ${move}`);
      return rulesOf(repo, { rule: 'branch-name', pattern: '^(feat|fix)/', message: 'Start with feat/ or fix/.' });
    };
    expect(await on('main')).toEqual([]);
    expect(await on('--detach')).toEqual([]);
    expect(await on('-c feat/a')).toEqual([]);
    expect(await on("-c 'a$(b)'")).toEqual([
      { message: expect.stringContaining('Start with feat/ or fix/.'), next: "git branch -m 'a$(b)' <new name>" },
    ]);
  });
});

describe('a mistake in kernel.json is named', () => {
  const inRule = (rule) => ({ rules: [rule] });
  test.each([
    [inRule({ rule: 'forbid', pattern: 'log(' }), 'is not a regular expression: unterminated group'],
    [inRule({ rule: 'forbid', pattern: '\bTODO' }), 'a word boundary is written \\\\b'],
    [inRule({ rule: 'forbid', pattern: '(?i)todo' }), '"ignoreCase": true'],
    [inRule({ rule: 'forbid', patern: 'a' }), 'Did you mean "pattern"?'],
    [inRule({ rule: 'no-comment' }), 'no-comments'],
    [inRule({ rule: 'imports' }), 'add the key "forbid"'],
    [inRule({ rule: 'protected-paths', files: [] }), 'must not be empty'],
    [{ diff: { allow: { secrets: ['a'] } } }, 'Did you mean "secret"?'],
    [{ diff: { allow: ['a'] } }, 'conflict-marker'],
  ])('%j', (config, mend) => {
    const details = expect.arrayContaining([expect.stringContaining(mend)]);
    expect(() => parseConfig(JSON.stringify(config))).toThrow(expect.objectContaining({ details }));
  });
});
