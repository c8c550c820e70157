import type { ChangedFile } from './diff.ts';
import { stageFiles, writeTree } from './index-file.ts';
import { askGit, type GitPlace, git } from './run.ts';

export interface FilesCommit {
  parent: string;
  files: readonly ChangedFile[];
  message: string;
  /** A path for a throwaway index. */
  index: string;
}

/** A commit that sets some files, and moves no branch. It is signed where the user signs their commits. */
export async function commitFiles(place: GitPlace, { parent, files, message, index }: FilesCommit): Promise<string> {
  await git(place, ['read-tree', parent], { index });
  await stageFiles(place, files, index);
  const signs = (await askGit(place, ['config', '--type=bool', '--get', 'commit.gpgSign'])) === 'true';
  const args = ['commit-tree', ...(signs ? ['-S'] : []), '-p', parent, await writeTree(place, index)];
  return git(place, args, { input: `${message}\n` });
}
