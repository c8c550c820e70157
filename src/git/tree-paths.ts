import { fields, type GitPlace, git } from './run.ts';

/** The path of every file in a tree. */
export async function treePaths(place: GitPlace, tree: string): Promise<string[]> {
  return fields(await git(place, ['ls-tree', '-r', '-z', '--name-only', '--full-tree', tree]));
}
