import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkouts, counted, gatedRepo } from '../support/sandbox.js';
import { during, PAUSE, snapshot, toolPath } from '../support/tools.js';

const prettier = counted('prettier', `"${toolPath('prettier')}" --write {files}`, { files: ['*.js'], fix: true });
const squeeze = counted('squeeze', 'perl -pi -e "s/ +/ /g" {files}', { files: ['*.txt'], fix: true });
const program = (first, last) => `${first}\n${'middle();\n'.repeat(8)}${last}\n`;

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('Prettier formats what each mode of commit takes, and git status is clean afterwards', () => {
    const repo = gatedRepo({ checks: { prettier } }, { 'a.js': 'a();\n', 'b.js': 'b();\n' }, { linked });
    const modes = [
      'git add a.js && git commit',
      'git commit -a',
      'git commit a.js',
      'git commit -i a.js',
      'git commit -a --amend',
    ];
    for (const [number, mode] of modes.entries()) {
      repo.write({ 'a.js': `a( ${number} )` }).sh(`${mode} -m "Change the call"`);
      expect([repo.sh('git show HEAD:a.js'), repo.read('a.js'), repo.sh('git status --short')]).toEqual([
        `a(${number});`,
        `a(${number});\n`,
        '',
      ]);
    }

    repo.write({ 'a.js': 'a( 9 )', 'b.js': 'b( 9 )' }).sh('git add b.js && git commit a.js -m "Change one call"');
    expect([repo.sh('git status --short'), repo.sh('git show :b.js'), repo.sh('git show HEAD:b.js')]).toEqual([
      'M  b.js',
      'b( 9 )',
      'b();',
    ]);
  });

  it('formats the staged part of a file and keeps the unstaged lines; where they overlap the edits win', () => {
    const repo = gatedRepo({ checks: { prettier } }, { 'a.js': program('a();', 'z();'), 'b.js': 'b();\n' }, { linked });
    repo.write({ 'a.js': program('a( 1 )', 'z();'), 'b.js': 'b( 1 )\n' }).sh('git add -A');
    repo.write({ 'a.js': program('a( 1 )', 'z( 2 )'), 'b.js': 'b( 1, 2 )\n' });

    const { output } = repo.run('git commit -m "Change the calls"');

    expect(repo.sh('git show HEAD:a.js HEAD:b.js')).toBe(`${program('a(1);', 'z();')}b(1);`);
    expect([repo.read('a.js'), repo.read('b.js')]).toEqual([program('a(1);', 'z( 2 )'), 'b( 1, 2 )\n']);
    expect(output).toContain('kept    b.js');
  });

  it('a file saved while a fixer runs keeps the edit, and the edit is not committed', async () => {
    const repo = gatedRepo({ checks: { squeeze: { ...squeeze, run: `${PAUSE}; ${squeeze.run}` } } }, {}, { linked });
    repo.write({ 'a.txt': 'a   b\n' }).sh('git add -A');
    await during(repo, 'git commit -m "Add it"', () => repo.write({ 'a.txt': 'a   b   c\n' }));
    expect([repo.sh('git show HEAD:a.txt'), repo.read('a.txt')]).toEqual(['a b', 'a   b   c\n']);
  });

  it('waits for a held index.lock, and then refuses instead of committing unfixed content', async () => {
    const repo = gatedRepo({ checks: { squeeze: { ...squeeze, run: `${PAUSE}; ${squeeze.run}` } } }, {}, { linked });
    repo.write({ 'a.txt': 'a   b\n' }).sh('git add -A');
    const before = snapshot(repo);
    const lock = '"$(git rev-parse --git-dir)/index.lock"';

    const commit = await during(repo, 'git commit -m "Add it"', () => repo.sh(`touch ${lock}`));

    expect(commit.output).toMatch(/Another process holds .*index\.lock/);
    expect(snapshot(repo)).toBe(before);
    repo.sh(`rm ${lock} && git commit -m "Add it"`);
    expect(repo.sh('git show HEAD:a.txt')).toBe('a b');
  });

  it('keeps binary files, modes, symlinks, deletions, announced files and CRLF exact', () => {
    const repo = gatedRepo({ checks: { squeeze } }, { 'gone.txt': 'x\n', 'cached.txt': 'x  y\n' }, { linked });
    const binary = Buffer.from([0, 255, 32, 32, 13, 10, 0]);
    repo.write({
      'image.bin': binary,
      'run.txt': 'a  b\n',
      'crlf.txt': 'a  b\r\n1\r\n2\r\n3\r\nz\r\n',
      'later.txt': 'a  b\n',
    });
    repo.sh(`git config core.autocrlf true && chmod 750 run.txt && ln -s 'to  nowhere' link.txt
      git rm -q gone.txt && git rm -q --cached cached.txt && git add -N later.txt && git add image.bin run.txt crlf.txt link.txt`);
    repo.write({ 'crlf.txt': 'a  b\r\n1\r\n2\r\n3\r\nz  z\r\n' }).sh('git commit -m "Add all kinds of files"');

    expect(repo.sh("git ls-tree --format='%(objectmode) %(path)' HEAD | grep txt")).toBe(
      '100644 crlf.txt\n120000 link.txt\n100755 run.txt',
    );
    expect(repo.sh('git cat-file blob HEAD:crlf.txt')).toBe('a b\n1\n2\n3\nz');
    expect(repo.read('crlf.txt')).toBe('a b\r\n1\r\n2\r\n3\r\nz  z\r\n');
    expect(repo.sh('git cat-file blob HEAD:image.bin | cmp - image.bin && readlink link.txt')).toBe('to  nowhere');
    expect([repo.read('run.txt'), statSync(join(repo.path, 'run.txt')).mode & 0o777]).toEqual(['a b\n', 0o750]);
    expect([repo.read('later.txt'), repo.read('cached.txt')]).toEqual(['a  b\n', 'x  y\n']);
    expect(repo.sh('git status --short later.txt')).toBe('A later.txt');
  });

  it('stops where the fixer undoes the whole change', () => {
    const repo = gatedRepo({ checks: { squeeze } }, { 'a.txt': 'a b\n' }, { linked });
    expect(repo.commit({ 'a.txt': 'a    b\n' }).output).toContain('The fixers undo all that is staged');
    expect([repo.sh('git rev-list --count HEAD'), repo.read('a.txt')]).toEqual(['1', 'a    b\n']);
  });
});

it('readers judge the fixed content, and nothing is touched while one of them is red', () => {
  const repo = gatedRepo({ checks: { reader: counted('reader', '! grep -E "  |BAD" a.txt'), squeeze } });
  expect(repo.commit({ 'a.txt': 'a   BAD\n' }).status).toBe(1);
  expect([repo.read('a.txt'), repo.sh('git show :a.txt')]).toEqual(['a   BAD\n', 'a   BAD']);
  expect(repo.commit({ 'a.txt': 'a   b\n' }).status).toBe(0);
});

it('ship run, commit and push run a fixer and a reader once', () => {
  const repo = gatedRepo({ checks: { reader: counted('reader', '! grep "  " a.txt'), squeeze } });
  repo.write({ 'a.txt': 'a   b\n' }).sh('kernel ship run');
  expect([repo.read('a.txt'), repo.sh('git status --short')]).toEqual(['a b\n', '?? a.txt']);
  repo.sh('git add -A && git commit -m "Add it" && git push origin work');
  expect(repo.sandbox.takeRuns()).toEqual(['squeeze', 'reader']);
});

it("takes only the change's own files from a fixer that rewrites everything", () => {
  const everything = { run: 'perl -pi -e "s/ +/ /g" *.txt', fix: true };
  const repo = gatedRepo({ checks: { everything } }, { 'old.txt': 'a   b\n' });
  repo.commit({ 'new.txt': 'a   b\n' });
  expect([repo.sh('git show HEAD:new.txt HEAD:old.txt'), repo.read('old.txt')]).toEqual(['a b\na   b', 'a   b\n']);
});

it('a push of content that a fixer would rewrite is refused', () => {
  const repo = gatedRepo({ checks: { squeeze } });
  repo.commitUnchecked({ 'a.txt': 'a   b\n' });
  expect(repo.run('git push origin work').output).toContain('squeeze would rewrite a.txt');
  expect(repo.read('a.txt')).toBe('a   b\n');
});

it.each([
  ['keep undoing each other', { one: { run: 'echo 1 > a.txt', fix: true }, two: { run: 'echo 2 > a.txt', fix: true } }],
  ['removed a.txt', { eater: { run: 'rm a.txt', fix: true } }],
])('refuses fixers that go wrong: %s', (cause, checks) => {
  const repo = gatedRepo({ checks });
  expect(repo.commit({ 'a.txt': 'mine\n' }).output).toContain(cause);
  expect(repo.read('a.txt')).toBe('mine\n');
});

it.runIf(process.platform === 'linux')('an amend is refused only where the fixers leave nothing of the commit', () => {
  const repo = gatedRepo({ checks: { squeeze } }, { 'a.txt': 'a b\n' });
  repo.commit({ 'a.txt': 'a c\n' });
  repo.write({ 'a.txt': 'a   c\n' }).sh('git commit -a --amend -m "Say it better"');
  expect(repo.sh('git show -s --format=%s && git show HEAD:a.txt')).toBe('Say it better\na c');
  expect(repo.write({ 'a.txt': 'a   b\n' }).run('git commit -a --amend --no-edit').output).toContain('would be empty');
});
