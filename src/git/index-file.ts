import { copyFileSync, mkdirSync, statSync, utimesSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Failure } from '../base/failure.ts';
import type { ChangedFile } from './diff.ts';
import type { DiskEdits } from './disk.ts';
import type { Repo } from './repo.ts';
import { type GitPlace, git } from './run.ts';

export async function writeTree(place: GitPlace, index?: string): Promise<string> {
  try {
    return await git(place, ['write-tree'], { index });
  } catch (error) {
    if (!(error instanceof Failure) || !error.details.some((line) => line.includes('unmerged'))) throw error;
    throw new Failure('refused', 'A conflict is not resolved yet.', 'git status');
  }
}

/** Puts all the files into an index in one write. */
export async function stageFiles(place: GitPlace, files: readonly ChangedFile[], index?: string): Promise<void> {
  const input = files.map((file) => `${file.mode} ${file.oid}\t${file.path}\0`).join('');
  await git(place, ['update-index', '-z', '--index-info'], { index, input });
}

/** A copy of the worktree's index, which can be changed without touching what the user staged. */
export function copyIndex(repo: Repo, folder: string): string {
  const [original, copy] = [join(repo.gitDir, 'index'), join(folder, 'index')];
  const stats = statSync(original, { throwIfNoEntry: false });
  if (stats) {
    copyFileSync(original, copy);
    // Git rereads files that are as new as the index; a later time would hide their edits.
    utimesSync(copy, stats.atime, stats.mtime);
  }
  return copy;
}

/** Makes a copied index hold the working tree, untracked files included, and returns that tree. */
export async function writeWorkingTree(repo: Repo, copiedIndex: string, { written, deleted }: DiskEdits) {
  const update = async (flags: readonly string[], paths: readonly string[]) => {
    const args = ['-c', 'core.safecrlf=false', 'update-index', ...flags, '-z', '--stdin'];
    if (paths.length > 0) await git(repo, args, { index: copiedIndex, input: `${paths.join('\0')}\0` });
  };
  await update(['--force-remove'], deleted);
  await update(['--add', '--remove', '--replace'], written);
  return writeTree(repo, copiedIndex);
}

/** The same repository with new objects going to `folder`, so that a command that only reads writes nothing to it. */
export function withObjectsIn(repo: Repo, folder: string): Repo {
  const [real, throwaway] = [join(repo.commonDir, 'objects'), join(folder, 'objects')];
  mkdirSync(throwaway);
  const alternate = real.includes(delimiter) ? JSON.stringify(real) : real;
  return { ...repo, env: { GIT_OBJECT_DIRECTORY: throwaway, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternate } };
}
