import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkDiff } from '../../src/rules/diff-check.ts';
import { checkRules } from '../../src/rules/rules-check.ts';
import { Sandbox } from '../support/sandbox.js';
import { diffOf, numbered, places, staging, subjectOf } from './judge.js';
import { githubToken } from './sample-secrets.js';

const OPENING = `${'<'.repeat(7)} HEAD\n`;
const CONFLICT = `${OPENING}ours\n=======\ntheirs\n${'>'.repeat(7)} main\n`;

describe('conflict markers', () => {
  test('are found with any line ending', async () => {
    const files = { 'a.js': `one\n${CONFLICT}`, 'b.md': `\uFEFF${CONFLICT.replaceAll('\n', '\r\n')}` };
    expect(places(await diffOf(staging(files)))).toEqual(['a.js:2', 'a.js:6', 'b.md:1', 'b.md:5']);
  });

  test('are not underlines, banners, tables or bytes of a picture', async () => {
    const text = `Heading\n=======\n${'<'.repeat(30)} banner\n|||||||\n>>> 1 + 1\n`;
    expect(await diffOf(staging({ 'a.md': text, 'a.bmp': `\0\n${OPENING}` }))).toEqual([]);
  });
});

describe('.env files', () => {
  test('are refused, and their templates are not', async () => {
    const refused = ['.ENV.Local', '.env', '.env.production', 'api/.env.test', 'prod.env'];
    const fine = ['.env.example', '.env.local.sample', '.env.dist', '.env.vault', '.envrc', '.env.d.ts', '.env2/a.txt'];
    const files = Object.fromEntries([...refused, ...fine].map((path) => [path, 'A=1\n']));
    expect(places(await diffOf(staging(files)))).toEqual(refused);
  });

  test('one that was tracked already may move, but a template may not become one', async () => {
    const repo = staging({}, { '.env': 'A=1\n', 'b/.env.example': 'B=2\n' });
    repo.sh('mkdir a && git mv .env a/.env && git mv b/.env.example b/.env');
    expect(places(await diffOf(repo))).toEqual(['b/.env']);
  });

  test('the next command takes the file out of the commit and leaves it on disk', async () => {
    const repo = staging({ '[app] one/.env': 'A=1\n' });
    repo.sh((await diffOf(repo))[0].next);
    expect(await diffOf(repo)).toEqual([]);
    expect(repo.read('[app] one/.env')).toBe('A=1\n');
  });
});

describe('focused tests', () => {
  test('are found in each framework', async () => {
    const javascript = [
      'it.only("a", f)',
      'describe.only.each([1])("a", f)',
      'test.describe.serial.only("a", f)',
      'describe("a", () => { fit("b", f) })',
      'fdescribe(`a`, f)',
      'test("a", { only: true }, f)',
      'test\n  .only("a", f)',
    ];
    const files = {
      ...Object.fromEntries(javascript.map((code, n) => [`src/${n}.spec.ts`, code])),
      'spec/a_spec.rb': 'fit "a" do',
      'spec/b_spec.rb': 'it "a", :focus do',
      'a_test.go': 'FIt("a", func() {})',
      'checks/a.js': 'it.only("a", f)',
    };
    const findings = await diffOf(staging(files), { classes: { test: ['checks/'] } });
    expect(findings.map(({ path }) => path).sort()).toEqual(Object.keys(files).sort());
  });

  test('are not other calls, strings, comments or code outside tests', async () => {
    const code = [
      'model.fit("data")',
      'fit(points)',
      'profit("a")',
      'request.only("name")',
      '// it.only("a")',
      ' * it.only("a")',
      'expect(lint("it.only(1)")).toFail()',
    ];
    const files = { 'a.test.js': code.join('\n'), 'test_a.py': 'fit("a")', 'src/contest.js': 'it.only("a", f)' };
    expect(await diffOf(staging(files))).toEqual([]);
  });
});

describe('oversized files', () => {
  const config = { diff: { maxFileMB: 0.01 } };
  const large = numbered(2000);

  test('the default limit is 5 MB, and the other files are still read', async () => {
    const files = {
      'at.bin': Buffer.alloc(5 * 2 ** 20),
      '[over]*.bin': Buffer.alloc(5 * 2 ** 20 + 1),
      'a.js': OPENING,
    };
    const findings = await diffOf(staging(files));
    expect(places(findings)).toEqual(['[over]*.bin', 'a.js:1']);
    expect(findings[0].message).toContain('5.01 MB, above the limit of 5 MB');
  });

  test('one that grows past the limit is refused, without being read', async () => {
    const repo = staging({ 'a.txt': `${large}${githubToken}\n` }, { 'a.txt': 'a\n' });
    expect(places(await diffOf(repo, config))).toEqual(['a.txt']);
  });

  test('the packed kernel that a team commits is under no limit', async () => {
    expect(places(await diffOf(staging({ '.husky/kernel-gate-0.1.0.tgz': large, 'a.tgz': large }), config))).toEqual([
      'a.tgz',
    ]);
  });

  test('the next command unstages the growth, and deletes nothing', async () => {
    const repo = staging({ 'a.txt': large }, { 'a.txt': 'a\n' });
    repo.sh((await diffOf(repo, config))[0].next);
    expect(repo.run('git status --porcelain').stdout).toBe(' M a.txt\n');
  });

  test('one that was oversized before may be edited and moved, and its new lines are read', async () => {
    const repo = staging({ 'a.txt': OPENING + large }, { 'a.txt': large });
    expect(places(await diffOf(repo, config))).toEqual(['a.txt:1']);
    repo.sh('git mv a.txt b.txt');
    expect(places(await diffOf(repo, config))).toEqual(['b.txt:1']);
  });

  test('what counts is the stored size, as with a pointer of Git LFS', async () => {
    const repo = staging({ '.gitattributes': '*.bin filter=pointer\n' });
    repo.write({ 'a.bin': large }).sh('git -c filter.pointer.clean=cksum add -A');
    expect(await diffOf(repo, config)).toEqual([]);
  });
});

describe('a false alarm', () => {
  test('is marked on its own line only', async () => {
    const repo = staging({ 'a.js': `${githubToken} // kernel-allow\n${githubToken}\n` });
    expect(await diffOf(repo)).toMatchObject([
      { line: 2, message: expect.stringMatching(/kernel-allow.*diff\.allow/) },
    ]);
  });

  test('is allowed in kernel.json by path and kind', async () => {
    const repo = staging({ 'fixtures/a.js': `${OPENING}${githubToken}\n`, 'b.js': githubToken });
    const findings = await diffOf(repo, { diff: { allow: { secret: ['fixtures/'] } } });
    expect(places(findings)).toEqual(['b.js:1', 'fixtures/a.js:1']);
  });
});

describe('only what the change adds is judged', () => {
  const old = `${OPENING}${githubToken}\n${numbered(20)}`;

  test('not the old faults of an edited, moved, converted or deleted file', async () => {
    const before = { 'edited.js': old, 'moved.js': `${old}a`, 'crlf.js': old, 'deleted.js': `${OPENING}b` };
    const repo = staging({ 'edited.js': `new\n${old}`, 'crlf.js': old.replaceAll('\n', '\r\n') }, before);
    repo.sh('git mv moved.js "new place.js" && git rm -q deleted.js');
    repo.write({ 'new place.js': `${old}${OPENING}` }).sh('git add -A');
    expect(places(await diffOf(repo))).toEqual(['new place.js:23']);
  });

  test('in a merge, only lines that are new on every side', async () => {
    const repo = new Sandbox().repo({ 'a.txt': numbered(20) });
    repo.sh('git branch other');
    repo.commitUnchecked({ 'a.txt': OPENING + numbered(20) });
    repo.sh('git switch -q other');
    repo.commitUnchecked({ 'a.txt': `${numbered(20)}${githubToken}\n`, '.env': 'A=1\n' });
    repo.sh('git switch -q main && git merge -q --no-commit other');
    expect(await diffOf(repo)).toEqual([]);
    repo.write({ 'a.txt': repo.read('a.txt') + OPENING }).sh('git add -A');
    expect(places(await diffOf(repo))).toEqual(['a.txt:23']);
  });

  test('symlinks and submodules are not opened, but a link that becomes a file is', async () => {
    const repo = staging({});
    repo.sh('ln -s README.md was-link && git add -A && git commit -qm link && rm was-link');
    repo.write({ 'was-link': OPENING }).sh(`ln -s ${githubToken} .env && git add -A`);
    repo.sh(`git update-index --add --cacheinfo 160000,${'1'.repeat(40)},.env.module`);
    expect(places(await diffOf(repo))).toEqual(['was-link:1']);
    repo.sh('git commit -qm links');
    expect(places(await diffOf(repo, {}, { since: 'HEAD~' }))).toEqual(['was-link:1']);
  });

  test('the first commit of a SHA-256 repository', async () => {
    const repo = new Sandbox().folder('new').write({ 'a.js': githubToken });
    repo.sh('git init -q --object-format=sha256 && git add -A');
    expect(places(await diffOf(repo))).toEqual(['a.js:1']);
  });

  test('lines that look like a patch keep their place, whatever is edited', async () => {
    const repo = staging({});
    const decoys = ['++ b/x', '-- a/x', '@@ -1 +9 @@', 'diff --git a b', '\\ No newline', '', '\r', 'a'.repeat(40)];
    const lines = fc.array(fc.constantFrom(...decoys), { maxLength: 30 });
    const cases = fc.sample(fc.tuple(lines, lines, lines), { seed: 1, numRuns: 100 });
    const files = (content) => Object.fromEntries(cases.map((parts, n) => [`${n}.txt`, content(parts).join('\n')]));
    repo.commitUnchecked(files(([before]) => before));
    repo.write(files(([, above, below]) => [...above, OPENING.trim(), ...below])).sh('git add -A');
    expect(places(await diffOf(repo))).toEqual(cases.map(([, above], n) => `${n}.txt:${above.length + 1}`).sort());
  });
});

test("neither git's settings nor odd names hide or misplace a line", async () => {
  const names = ['a b.js', 'año.js', 'line\nbreak.js', 'q"uo\\te.js', '-dash.js', '$(id) b/x.js', 'tab\t\x01.js', ' '];
  const files = Object.fromEntries(names.map((name) => [name, `\n${OPENING}`]));
  const repo = staging(
    { ...files, '.gitattributes': '* -diff\n*.js binary\na* diff=hide\n' },
    { 'o"ld': numbered(30) },
  );
  repo.sh(`git mv 'o"ld' 'né"w' && echo '${OPENING}' >> 'né"w' && git add -A`);
  const settings = 'color.ui=always diff.noprefix=true diff.external=true diff.hide.textconv=true core.quotePath=true';
  for (const setting of `${settings} diff.renames=false diff.suppressBlankEmpty=true core.bigFileThreshold=1`.split(
    ' ',
  )) {
    repo.sh(`git config ${setting.replace('=', ' ')}`);
  }
  expect(places(await diffOf(repo))).toEqual([...names.map((name) => `${name}:2`), 'né"w:31'].sort());
});

describe('git processes', () => {
  async function gitCalls(repo, work) {
    const { bin, env } = repo.sandbox;
    bin.write({ git: `#!/bin/sh\necho call >> '${env.RUNS}'\nexec '${repo.sh('command -v git')}' "$@"\n` });
    chmodSync(join(bin.path, 'git'), 0o755);
    vi.stubEnv('PATH', env.PATH);
    onTestFinished(() => vi.unstubAllEnvs());
    await work();
    return readFileSync(env.RUNS, 'utf8').split('\n').length - 1;
  }

  test('a commit takes two, and a rule on top adds only the one that reads its files', async () => {
    const repo = staging({ 'a.js': 'a\n', 'b.js': 'b\n' });
    const subject = await subjectOf(repo, { rules: [{ rule: 'forbid', pattern: 'c' }] });
    expect(await gitCalls(repo, () => Promise.all([checkDiff(subject), checkRules(subject)]))).toBe(3);
  });

  test('a thousand commits take three', async () => {
    const repo = new Sandbox().repo();
    const commits = Array.from({ length: 1000 }, (_, n) => {
      const content = n === 500 ? githubToken : `version ${n}`;
      const from = n === 0 ? 'from main^0\n' : '';
      return `commit refs/heads/main\ncommitter T <t@example.com> ${n} +0000\ndata 1\nm\n${from}M 644 inline a.txt\ndata ${content.length}\n${content}\n`;
    });
    repo.sh('git fast-import --quiet && git reset -q --hard', { input: commits.join('') });
    const subject = await subjectOf(repo, {}, { since: 'HEAD~1000' });
    const commit = repo.sh('git rev-parse HEAD~499');
    expect(await gitCalls(repo, async () => expect(await checkDiff(subject)).toMatchObject([{ commit }]))).toBe(3);
  });
});
