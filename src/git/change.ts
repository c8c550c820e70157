import { type ChangedFile, diffTrees } from './diff.ts';
import type { Repo } from './repo.ts';

/** What the gate judges: a tree, and what it is compared with. */
export interface Change {
  tree: string;
  /** Commits, or the empty tree where there is no history. A merge has several, its own side first. */
  bases: [string, ...string[]];
  /** The files that differ from every base: the change's own work. */
  files: ChangedFile[];
  /** Paths that a merge brings in untouched. */
  mergedIn: string[];
  /** The commits that the change consists of, newest first; none for what is only staged or on disk. */
  commits: string[];
  /** The newest commit that the change includes or builds on. */
  tip: string | undefined;
  branch: string | undefined;
}

type Outline = Pick<Change, 'tree' | 'commits' | 'tip' | 'branch'> & { bases: readonly string[] };

export async function describeChange(repo: Repo, outline: Outline): Promise<Change> {
  const [first = repo.emptyTree, ...rest] = outline.bases;
  const bases: Change['bases'] = [first, ...rest];
  const [sinceFirst = [], ...sinceOthers] = await Promise.all(bases.map((base) => diffTrees(repo, base, outline.tree)));
  const otherPaths = sinceOthers.map((files) => new Set(files.map((file) => file.path)));
  const isOwn = (file: ChangedFile) => otherPaths.every((paths) => paths.has(file.path));
  const mergedIn = sinceFirst.filter((file) => !isOwn(file)).map((file) => file.path);
  return { ...outline, bases, files: sinceFirst.filter(isOwn), mergedIn };
}
