import { Failure } from '../base/failure.ts';
import { type Change, describeChange } from '../git/change.ts';
import { diskEdits, hasStaged } from '../git/disk.ts';
import { rangeBases, readCommits } from '../git/history.ts';
import { copyIndex, withObjectsIn, writeTree, writeWorkingTree } from '../git/index-file.ts';
import { resolveRevision } from '../git/objects.ts';
import { trunkTips } from '../git/remotes.ts';
import { nextParents, type Repo } from '../git/repo.ts';
import { git } from '../git/run.ts';
import type { Project } from '../project/project.ts';
import { temporaryFolder } from '../store/state.ts';

/** A change, and where it was taken from. */
export interface Taken {
  change: Change;
  source: 'staged' | 'working tree' | 'commit';
  /** The index that holds its tree, where that is not the worktree's own. */
  index?: string | undefined;
}

/** Where a change ends: in its tip's own tree, unless another is given. */
type End = Pick<Change, 'tip' | 'branch'> & { tree?: string | undefined };

export async function stagedChange(repo: Repo, index?: string): Promise<Taken> {
  const outline = { bases: nextParents(repo), commits: [], tip: repo.head, branch: repo.branch };
  const change = await describeChange(repo, { ...outline, tree: await writeTree(repo, index) });
  return { change, source: 'staged', index };
}

export async function requireCommit(repo: Repo, revision: string): Promise<string> {
  const commit = await resolveRevision(repo, revision);
  if (commit) return commit;
  throw new Failure('usage', `"${revision}" names no commit here.`, 'git fetch && git branch --all');
}

/** All that the tip has and none of the `known` commits has, with those commits. */
export async function changeSince(repo: Repo, known: readonly (string | undefined)[], { tip, branch, tree }: End) {
  const [range, finalTree] = await Promise.all([
    tip ? readCommits(repo, [tip, ...known.flatMap((commit) => (commit ? `^${commit}` : []))]) : [],
    tree ?? (tip ? git(repo, ['rev-parse', `${tip}^{tree}`]) : repo.emptyTree),
  ]);
  const bases = range.length === 0 && tip ? [tip] : await rangeBases(repo, range);
  const commits = range.map((commit) => commit.oid);
  return { range, change: await describeChange(repo, { bases, tree: finalTree, commits, tip, branch }) };
}

/** The branch that a change belongs to, against its merge base with the default branch. */
export async function wholeBranch({ repo, trunk }: Project, end: End): Promise<Change> {
  return (await changeSince(repo, await trunkTips(repo, trunk), end)).change;
}

/** The branch up to HEAD, whatever is staged or on disk. */
export async function committedBranch(project: Project): Promise<Taken> {
  const { head: tip, branch } = project.repo;
  return { change: await wholeBranch(project, { tip, branch }), source: 'commit' };
}

/** The branch up to the working tree, against `base` or else the default branch. */
export async function workingChange(project: Project, base?: string): Promise<Taken> {
  const { repo } = project;
  const [edits, since] = await Promise.all([
    diskEdits(repo),
    base === undefined ? trunkTips(repo, project.trunk) : Promise.all([requireCommit(repo, base)]),
  ]);
  const index = edits.isAllCommitted ? undefined : copyIndex(repo, temporaryFolder());
  const tree = index && (await writeWorkingTree(repo, index, edits));
  const { change } = await changeSince(repo, since, { tip: repo.head, branch: repo.branch, tree });
  return { change, source: 'working tree', index };
}

/** What is staged, read through a copy of the index. */
export function stagedCopy(repo: Repo): Promise<Taken> {
  return stagedChange(repo, copyIndex(repo, temporaryFolder()));
}

/** What is staged; with nothing staged, the whole branch up to the working tree. */
export async function currentChange(project: Project): Promise<Taken> {
  const { repo } = project;
  return (await hasStaged(repo, repo.head ?? repo.emptyTree)) ? stagedCopy(repo) : workingChange(project);
}

/** For commands that only read, which must work where the repository cannot be written. */
export function readOnly(project: Project): Project {
  return { ...project, repo: withObjectsIn(project.repo, temporaryFolder()) };
}
