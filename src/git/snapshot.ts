import { diskEdits } from './disk.ts';
import { copyIndex, writeTree, writeWorkingTree } from './index-file.ts';
import { NOBODY } from './mirror.ts';
import type { Repo } from './repo.ts';
import { askGit, type GitPlace, git } from './run.ts';

/** A worktree's uncommitted state as two trees. Taking it changes nothing there. */
export interface Snapshot {
  staged: string;
  working: string;
  /** An index that holds `working`, and knows each file's size and time. */
  index: string;
}

export async function takeSnapshot(repo: Repo, folder: string): Promise<Snapshot> {
  const index = copyIndex(repo, folder);
  // An index with conflicts has no tree; both sides are in the files.
  const staged = await writeTree(repo, index).catch(() => undefined);
  const working = await writeWorkingTree(repo, index, await diskEdits(repo));
  // A file that was saved unchanged must not look edited later.
  await askGit(repo, ['update-index', '-q', '--refresh'], { index });
  return { staged: staged ?? working, working, index };
}

/** A commit of the working files. What was staged is its last parent, so that a ref to it keeps both. */
export async function commitSnapshot(place: GitPlace, snapshot: Snapshot, parents: readonly string[], message: string) {
  const commit = (tree: string, of: readonly string[]) =>
    git(place, ['commit-tree', '--no-gpg-sign', '-m', message, ...of.flatMap((oid) => ['-p', oid]), tree], {
      env: NOBODY,
    });
  return commit(snapshot.working, [...parents, await commit(snapshot.staged, parents)]);
}

/** Gives a clean worktree at the same commit the snapshot's files and index. */
export async function applySnapshot(place: GitPlace, { staged, working }: Snapshot): Promise<void> {
  await git(place, ['read-tree', '--reset', '-u', '--no-recurse-submodules', working]);
  await git(place, ['read-tree', '--reset', staged]);
}

/** Puts a worktree back to a commit. Returns false, and changes nothing, where a file was saved since the snapshot. */
export async function leaveSnapshot(repo: Repo, { working, index }: Snapshot, commit: string): Promise<boolean> {
  const twoWay = ['read-tree', '-m', '-u', '--no-recurse-submodules', working, commit];
  if ((await askGit(repo, twoWay, { index })) === undefined) return false;
  await git(repo, ['reset', '--quiet', '--mixed', commit, '--']);
  return true;
}
