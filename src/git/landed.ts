import { lines } from '../base/text.ts';
import { diffTrees } from './diff.ts';
import { mergeBase } from './history.ts';
import { MADE_HERE } from './reflog.ts';
import { askGit, type GitPlace, git } from './run.ts';

interface Logged {
  oid: string;
  tree: string;
  parents: string[];
  /** When it was written and its subject, which a rebase keeps. */
  identity: string;
  paths: string[];
}

const IDENTITY = '%at %s';
const PLAIN_LOG = ['log', '--no-show-signature', '--no-color', '--no-decorate'];
const MOST_CANDIDATES = 100;

/** Oldest first. */
async function readLog(place: GitPlace, from: string, to: string): Promise<Logged[]> {
  const format = [`--format=%x00%x00%H %T %P%x00${IDENTITY}`, '--name-only', '--no-renames', '-z'];
  const output = await git(place, [...PLAIN_LOG, '--topo-order', '--reverse', ...format, `${from}..${to}`, '--']);
  return output.split(/\0{2,}(?=[0-9a-f]{40,} )/).flatMap((entry) => {
    const [ids = '', identity = '', ...paths] = entry.replace('\0\n', '\0').split('\0');
    const [oid, tree = '', ...parents] = ids.split(' ').filter(Boolean);
    return oid ? { oid, tree, parents, identity, paths } : [];
  });
}

/** Scripts and agents can write one subject twice in a second, so the commits must also share a file. */
function isReplayOf(commit: Logged, original: Logged): boolean {
  return commit.identity === original.identity && commit.paths.some((path) => path && original.paths.includes(path));
}

/** Undefined where they conflict. */
export async function mergedTree(place: GitPlace, into: string, tip: string): Promise<string | undefined> {
  return (await askGit(place, ['merge-tree', '--write-tree', '--no-messages', into, tip]))?.split('\n', 1)[0];
}

/**
 * Whether the trunk holds all that `tip` does, by a merge, a squash or a rebase. The last two count when some commit
 * there is exactly what merging `tip` would have given at that point, so later edits to the same files do not matter.
 */
export async function hasLanded(place: GitPlace, tip: string, trunk: string): Promise<boolean> {
  const base = await mergeBase(place, tip, trunk);
  if (!base || base === tip) return base === tip;
  const [changed, own, since] = await Promise.all([
    diffTrees(place, base, tip),
    readLog(place, trunk, tip),
    readLog(place, base, trunk),
  ]);
  // The trunk was merged into the branch after the branch had landed.
  const [ownSide, trunkSide] = own.at(-1)?.parents ?? [];
  if (changed.length === 0) return ownSide !== undefined && trunkSide === base && hasLanded(place, ownSide, trunk);

  const paths = new Set(changed.map(({ path }) => path));
  const untouched = new Set(paths);
  const replayed = own.filter(({ parents }) => parents.length === 1);
  // A commit that undoes part of a landed rebase would otherwise match the middle of that rebase.
  const lastReplayed = since.findLastIndex((commit) => replayed.some((original) => isReplayOf(commit, original)));
  const candidates = since.filter((commit, at) => {
    for (const path of commit.paths) untouched.delete(path);
    return untouched.size === 0 && at >= lastReplayed && commit.paths.some((path) => paths.has(path));
  });
  const parentOf = new Map(since.map(({ oid, parents }) => [oid, parents[0]]));
  for (const { oid, tree } of candidates.slice(0, MOST_CANDIDATES)) {
    for (const count of new Set([1, replayed.length])) {
      let before: string | undefined = oid;
      for (let step = 0; step < count; step++) before = before && parentOf.get(before);
      if (before && (await mergedTree(place, before, tip)) === tree) return true;
    }
  }
  return false;
}

/**
 * Whether a commit that was made on the branch is still part of it. A branch that only followed the trunk has none,
 * though like a merged one it is an ancestor of the trunk.
 */
export async function hasOwnCommits(place: GitPlace, branch: string, base: string): Promise<boolean> {
  const ref = `refs/heads/${branch}`;
  const [reflog, held] = await Promise.all([
    git(place, [...PLAIN_LOG, '--walk-reflogs', `--format=%gs%x00%H%x00${IDENTITY}`, ref, '--']),
    git(place, [...PLAIN_LOG, `--format=${IDENTITY}`, `${base}..${ref}`, '--']),
  ]);
  const identities = new Set(lines(held));
  return lines(reflog).some((line) => {
    const [action = '', oid, identity = ''] = line.split('\0');
    const isOwn = MADE_HERE.test(action) || (action.startsWith('branch: Created') && oid !== base);
    return isOwn && identities.has(identity);
  });
}
