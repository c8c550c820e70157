import { listRefs } from './remotes.ts';
import { askGit, type GitPlace, git } from './run.ts';

/** The commits of those of these refs that exist. */
export async function readRefs(place: GitPlace, refs: readonly string[]): Promise<Map<string, string>> {
  return new Map((await listRefs(place, refs)).map(({ ref, oid }) => [ref, oid]));
}

export async function isBranchName(place: GitPlace, branch: string): Promise<boolean> {
  return (await askGit(place, ['check-ref-format', '--branch', branch])) === branch;
}

export async function createRef(place: GitPlace, ref: string, commit: string): Promise<void> {
  await git(place, ['update-ref', ref, commit, '']);
}

/** Fails where the branch is no longer at `tip`, so that a commit made meanwhile is not lost. */
export async function deleteBranch(place: GitPlace, branch: string, tip: string): Promise<void> {
  await git(place, ['update-ref', '-d', `refs/heads/${branch}`, tip]);
  await askGit(place, ['config', '--local', '--remove-section', `branch.${branch}`]);
}
