import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { counted, gatedRepo } from '../support/sandbox.js';

it('runs only the checks that the staged paths select, and classify says why', () => {
  const checks = {
    any: counted('any'),
    looks: counted('looks', 'true', { on: ['ui'] }),
    audit: counted('audit', 'true', { on: ['sensitive'] }),
    sql: counted('sql', 'true', { files: ['*.sql'] }),
    off: counted('off', 'false', { enabled: false }),
  };
  const repo = gatedRepo({ classes: { sensitive: ['migrations/**'] }, checks });
  const runsOf = (files) => {
    expect(repo.commit(files).status).toBe(0);
    return repo.sandbox.takeRuns().sort();
  };
  expect(runsOf({ 'docs/guide.md': 'Words\n' })).toEqual([]);
  expect(runsOf({ 'src/page.css': '' })).toEqual(['any', 'looks']);

  repo.write({ 'migrations/1.sql': '' }).sh('git add -A');
  const { classes, checks: selected } = repo.at('docs').run('kernel classify --json').json;
  expect(classes).toEqual(['code', 'sensitive']);
  expect(selected.filter((name) => name in checks)).toEqual(['any', 'audit', 'sql']);
  expect(repo.sh('kernel classify')).toMatch(/audit +at commit, selected by migrations\/1\.sql/);
  expect(repo.sandbox.home.run(`kernel -C "${repo.path}" classify --base main --json`).json.classes).toEqual([
    'code',
    'docs',
    'sensitive',
    'ui',
  ]);
});

it('runs checks in parallel, each after its needs, and skips one whose need failed', () => {
  const meet = (name, other) => ({
    run: `touch "$RUNS.${name}"; until [ -e "$RUNS.${other}" ]; do sleep 0.02; done; echo ${name} >> "$RUNS"`,
    timeout: 60,
  });
  const checks = {
    last: counted('last', 'true', { needs: ['one', 'two'] }),
    one: meet('one', 'two'),
    two: meet('two', 'one'),
    red: { run: 'false' },
    never: counted('never', 'true', { needs: ['red'] }),
  };
  const repo = gatedRepo({ checks });
  expect(repo.commit({ 'a.js': '' }).output).toContain('never did not run, because it needs red');
  const runs = repo.sandbox.takeRuns();
  expect([runs.length, runs.at(-1)]).toEqual([3, 'last']);
});

it('stops a check at its timeout, children included, even one that ignores TERM', () => {
  const repo = gatedRepo({
    checks: { slow: { run: 'trap "" TERM; sleep 600 & echo $! > "$RUNS"; wait', timeout: 1 } },
  });
  expect(repo.commit({ 'a.js': '' }).output).toContain('slow timed out after 1 s');
  expect(repo.run(`ps -o stat= -p ${repo.sandbox.takeRuns()[0]}`).stdout).not.toMatch(/[RS]/);
});

it("gives a pipe plain lines, the end of a red check's output and the path of all of it", () => {
  const repo = gatedRepo({
    checks: {
      quiet: { run: 'echo chatter' },
      loud: { run: 'seq 500; printf "\\033[31mthe cause\\033[0m\\n"; exit 3' },
    },
  });
  const { output } = repo.commit({ 'a.js': '' });
  expect(output).toContain('loud failed with exit code 3');
  expect(output).toContain('    500\n    the cause\n');
  for (const unwanted of ['\x1b', 'chatter', ' 17\n', 'override']) expect(output).not.toContain(unwanted);
  expect(readFileSync(/Full log: (.*)/.exec(output)[1], 'utf8')).toMatch(/^1\n2\n/);
});

it('shows a terminal live progress, in colour unless NO_COLOR is set', async () => {
  const repo = gatedRepo({ checks: { slow: { run: 'sleep 1.5', cache: false } } });
  repo.write({ 'a.js': '' }).sh('git add -A');
  const [plain, coloured] = await Promise.all([
    repo.atTerminal('kernel ship run', { env: { NO_COLOR: '1' } }),
    repo.atTerminal('git commit -m "Add it"'),
  ]);
  expect(coloured.output).toMatch(/[⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏] /);
  expect(coloured.output).toContain('\x1b[32mpassed');
  expect(plain.output).toContain('  passed  slow');
  expect(plain.output).not.toContain('\x1b[32m');
});

it("starts a check in its cwd, with that folder's files and programs", () => {
  const repo = gatedRepo({ checks: { web: { run: 'lint {files}', cwd: 'web' } } }, { '.gitignore': 'node_modules\n' });
  repo.write({ 'web/node_modules/.bin/lint': '#!/bin/sh\necho "$(basename "$PWD") $*" >> "$RUNS"\n' }, { mode: 0o755 });
  repo.commit({ 'web/src/a.js': '', 'api/b.js': '' });
  expect(repo.sandbox.takeRuns()).toEqual(['web src/a.js']);
});

it('refuses the commit where a program is missing', () => {
  const { status, output } = gatedRepo({ checks: { lint: { run: 'no-such-linter' } } }).commit({ 'a.js': '' });
  expect(status).toBe(1);
  expect(output).toContain('lint could not find a program');
});

it('every command answers --json with one value, errors included, and has its exit code', () => {
  const repo = gatedRepo({ checks: { red: { run: 'echo noise; false' } } });
  const answer = (command, folder = repo) => {
    const { status, json } = folder.run(`kernel ${command} --json`);
    return [status, json.error?.kind ?? json.ok];
  };
  repo.write({ 'a.js': '' });
  expect(answer('ship run')).toEqual([1, false]);
  expect(answer('ship run rde')).toEqual([2, 'usage']);
  expect(answer('ship run --nope')).toEqual([2, 'usage']);
  expect(answer('classify --base nowhere')).toEqual([2, 'usage']);
  expect(answer('clasify')).toEqual([2, 'usage']);
  expect(answer('ship status', repo.sandbox.home)).toEqual([9, 'environment']);
  expect(repo.run('kernel clasify').stderr).toContain('Did you mean "classify"?');
});

it('commands that only read leave the repository as it is', () => {
  const repo = gatedRepo({ checks: { test: counted('test') } });
  repo.write({ 'a.js': 'new\n' });
  const listing = () => repo.sh('find .git -type f -exec cksum {} + | sort');
  const before = listing();
  repo.sh('kernel classify && kernel ship status');
  expect([listing(), repo.sandbox.takeRuns()]).toEqual([before, []]);
});

it("a check's own git commands get neither the commit's author nor its editor", () => {
  const run =
    'git -c user.name=Own var GIT_AUTHOR_IDENT | grep ^Own && git -c core.editor=own var GIT_EDITOR | grep own';
  expect(gatedRepo({ checks: { test: { run } } }).commit({ 'a.js': '' })).toMatchObject({ status: 0 });
});

it('with nothing staged, judges the very tree that git add -A would stage', () => {
  const files = { 'file/a.js': '', 'folder.js': '', 'link/a.js': '', 'gone.js': '', 'run.sh': '', 'same.js': '' };
  const repo = gatedRepo({}, files);
  const judged = () => repo.run('kernel ship run --json').json;
  expect(judged()).toMatchObject({ source: 'working tree', tree: repo.sh('git rev-parse HEAD^{tree}') });

  repo.sh('rm -r file folder.js link gone.js && ln -s folder.js link && chmod +x run.sh && touch same.js');
  repo.write({ file: '1', 'folder.js/a.js': '2', 'new/-a b.js': '3', 'later.js': '4' }).sh('git add -N later.js');
  const { source, tree } = judged();
  expect([source, tree]).toEqual(['working tree', repo.sh('git add -A && git write-tree')]);
});
