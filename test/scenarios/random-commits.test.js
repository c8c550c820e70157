import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gatedRepo } from '../support/sandbox.js';
import { until } from '../support/tools.js';

const ROUNDS = Number(process.env.KERNEL_ROUNDS ?? 30);
const SEED = Number(process.env.KERNEL_SEED ?? 2027);
const NAMES = ['a.txt', 'b c.txt', 'deep/d.txt', 'new.txt'];
const ROWS = [0, 1, 5, 9];

// The fixer squeezes spaces. The reader refuses BAD and unsqueezed lines, and notes the content that it passed.
const checks = {
  squeeze: { run: 'perl -pi -e "s/ +/ /g" {files}', files: ['fixed/**'], fix: true },
  reader: {
    run: `seen=$(find fixed plain -type f -exec sha1sum {} + | LC_ALL=C sort -k2); ! grep -rq BAD fixed plain && echo "$seen" | sha1sum >> "$RUNS"`,
  },
};

const edit = fc.record({
  row: fc.constantFrom(...ROWS),
  word: fc.constantFrom('fine', 'fine', 'wide   gap', 'wide   gap', 'other', 'BAD'),
});
const fileState = fc.record({
  path: fc.constantFrom(...['fixed', 'plain'].flatMap((folder) => NAMES.map((name) => `${folder}/${name}`))),
  staged: fc.option(fc.oneof({ weight: 6, arbitrary: edit }, fc.constant('delete')), { freq: 4 }),
  unstaged: fc.option(fc.oneof({ weight: 6, arbitrary: edit }, fc.constant('delete')), { freq: 2 }),
});
const round = fc.record({
  files: fc.uniqueArray(fileState, { selector: ({ path }) => path, minLength: 1, maxLength: 4 }),
  mode: fc.constantFrom('', '', '', '-a', '--amend'),
  kill: fc.option(fc.record({ signal: fc.constantFrom('INT', 'TERM', 'KILL'), at: fc.integer({ min: 0, max: 110 }) }), {
    freq: 2,
  }),
  linked: fc.boolean(),
});

const original = Array.from({ length: 10 }, (_, row) => `row ${row}\n`).join('');
const squeezed = (text) => text?.replace(/ +/g, ' ');
const sha1 = (text) => createHash('sha1').update(text).digest('hex');

function apply(repo, path, change, tag) {
  if (change === 'delete') return rmSync(join(repo.path, path), { force: true });
  const rows = (repo.has(path) ? repo.read(path) : original).split('\n');
  repo.write({ [path]: rows.with(change.row, `${change.word} ${tag}`).join('\n') });
}

function onDisk(repo) {
  const paths = ['fixed', 'plain'].flatMap((folder) =>
    readdirSync(join(repo.path, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  );
  return Object.fromEntries(paths.filter((path) => path.endsWith('.txt')).map((path) => [path, repo.read(path)]));
}

function inGit(repo, source = '--cached') {
  const rows = repo.sh(`git grep -e '' ${source} -- fixed plain`).split('\n');
  const files = {};
  for (const [, path, row] of rows.map((text) => /^(?:HEAD:)?([^:]+):(.*)$/.exec(text)))
    files[path] = `${files[path] ?? ''}${row}\n`;
  return files;
}

/** The only change allowed to the user's content is the fixer's, to a line that was being committed. */
function expectKept(now, before, taken) {
  expect(Object.keys(now).sort()).toEqual(Object.keys(before).sort());
  for (const [path, text] of Object.entries(before)) {
    const mayFix = (row) => path.startsWith('fixed/') && taken[path]?.split('\n').includes(row);
    const fixed = text.split('\n').map((row) => (mayFix(row) ? squeezed(row) : row));
    expect([text, fixed.join('\n')], path).toContain(now[path]);
  }
}

it(`never loses work nor commits unchecked content, in ${ROUNDS} random rounds`, {
  timeout: 180_000 + ROUNDS * 5000,
}, async () => {
  const start = Object.fromEntries(
    ['fixed', 'plain'].flatMap((folder) =>
      [...NAMES.slice(0, 3), 'keep.txt'].map((name) => [`${folder}/${name}`, original]),
    ),
  );
  const main = gatedRepo({ checks }, start);
  const worktrees = [main, main.worktree('other')];
  const passed = new Set();
  const tally = { committed: 0, refused: 0, killed: 0 };
  let [usualMs, number] = [300, 0];

  const play = async ({ files, mode, kill, linked }) => {
    const repo = worktrees[Number(linked)];
    const tag = number++;
    // A git that gets KILL leaves its own lock behind, with or without hooks.
    repo.sh(
      'rm -f "$(git rev-parse --git-dir)"/*.lock "$(git rev-parse --git-common-dir)"/refs/heads/*.lock; git reset -q --hard main && git clean -fdq',
    );
    for (const { path, staged } of files) if (staged) apply(repo, path, staged, `s${tag}`);
    repo.sh('git add -A');
    for (const { path, unstaged } of files) if (unstaged) apply(repo, path, unstaged, `u${tag}`);
    const [disk, index] = [onDisk(repo), inGit(repo)];
    const taken = mode === '-a' ? Object.fromEntries(Object.entries(disk).filter(([path]) => path in index)) : index;

    const startedAt = Date.now();
    const running = repo.start(`exec git commit -q ${mode} -m "Change the files"`);
    if (kill) await sleep((usualMs * kill.at) / 100).then(() => running.signal(kill.signal));
    const { status } = await running.done;
    await until(() => !/^[^Z]/m.test(repo.run(`ps -o stat= -g ${running.child.pid}`).stdout));
    if (status === 0 && !kill) usualMs = Date.now() - startedAt;
    for (const run of main.sandbox.takeRuns()) passed.add(run.split(' ')[0]);

    const isCommitted = repo.sh('git log -1 --format=%s') === 'Change the files';
    tally[status === null ? 'killed' : isCommitted ? 'committed' : 'refused']++;
    expectKept(onDisk(repo), disk, taken);
    if (!isCommitted || mode !== '-a') expectKept(inGit(repo), index, taken);
    expect(existsSync(join(main.path, '.git/refs/stash'))).toBe(false);
    const changes = JSON.stringify(Object.entries(taken).sort()) !== JSON.stringify(Object.entries(start).sort());
    if (!kill) expect(isCommitted).toBe(!JSON.stringify(taken).includes('BAD') && (changes || mode === '--amend'));
    if (!isCommitted || !changes) return;

    const committed = inGit(repo, 'HEAD');
    expect(committed).toEqual(
      Object.fromEntries(
        Object.entries(taken).map(([path, text]) => [path, path.startsWith('fixed/') ? squeezed(text) : text]),
      ),
    );
    const listing = Object.keys(committed)
      .sort()
      .map((path) => `${sha1(committed[path])}  ${path}\n`);
    expect(passed).toContain(sha1(listing.join('')));
  };
  await fc.assert(fc.asyncProperty(round, play), { seed: SEED, numRuns: ROUNDS, endOnFailure: true });

  expect(Math.min(tally.committed, tally.refused, tally.killed)).toBeGreaterThan(0);
  if (process.env.KERNEL_ROUNDS) console.log(tally);
});
