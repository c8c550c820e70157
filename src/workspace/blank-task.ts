import { relative } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import { isInside, withSlashes } from '../base/paths.ts';
import { readText } from '../base/text.ts';
import { isTracked, statusEntries } from '../git/disk.ts';
import { remove } from '../store/files.ts';
import type { Member, Workspace } from './record.ts';

/** The file of the task that `workspace new` made up. Until somebody edits or stages it, it is nobody's work. */
export interface BlankTask {
  path: string;
  hash: string;
}

export function blankTaskAt(path: string): BlankTask {
  return { path, hash: fingerprint(readText(path) ?? '') };
}

/** That file's path, where it still reads as it was written. */
export function blankTaskPath({ blankTask }: Workspace): string | undefined {
  return blankTask && blankTaskAt(blankTask.path).hash === blankTask.hash ? blankTask.path : undefined;
}

/** The paths that are staged, edited or untracked, apart from the blank task. */
export async function uncommittedWork(workspace: Workspace, { root }: Member): Promise<string[]> {
  const path = blankTaskPath(workspace);
  const blank = path && `?? ${withSlashes(relative(root, path))}`;
  return (await statusEntries({ root }, 'all')).flatMap((entry) => (entry === blank ? [] : entry.slice(3)));
}

/** Git removes no worktree that has an untracked file. */
export async function removeBlankTask(workspace: Workspace, { root }: Member): Promise<void> {
  const path = blankTaskPath(workspace);
  if (path && isInside(path, root) && !(await isTracked({ root }, path))) remove(path);
}
