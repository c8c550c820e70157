import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../base/text.ts';
import { askGit, fields, type GitPlace, git } from './run.ts';

/** How a working tree differed from a tree at one moment. */
export interface DiskView {
  place: GitPlace;
  tree: string;
  index: string | undefined;
  takenAt: number;
  /** Edited, deleted, untracked, or hidden from git by assume-unchanged or a sparse checkout. */
  differing: string[];
}

const UNTRACKED = ['--others', '--exclude-standard'];

function listFiles(place: GitPlace, flags: readonly string[], index: string | undefined): Promise<string> {
  return git(place, ['ls-files', '-z', ...flags], { index });
}

async function diffIndex(place: GitPlace, flags: readonly string[], index: string | undefined): Promise<string[]> {
  return fields(
    await git(place, ['diff-index', '-z', '--name-only', '--no-renames', '--ignore-submodules=none', ...flags, '--'], {
      index,
    }),
  );
}

/**
 * Whatever the user's status settings hide. Each entry is two status letters, a space and a path. Git reads tracked
 * files on many threads and only then looks for untracked ones, so a caller in a hurry lists those beside this call.
 */
export async function statusEntries(
  place: GitPlace,
  untracked: 'no' | 'normal' | 'all',
  index?: string,
): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--no-renames', `--untracked-files=${untracked}`, '--ignore-submodules=none'];
  return fields(await git(place, ['status', ...flags], { index }));
}

function pathsWith(letters: RegExp, entries: readonly string[]): string[] {
  return entries.filter((entry) => letters.test(entry)).map((entry) => entry.slice(3));
}

/** `indexTree` is the tree that the index is known to hold; knowing it saves a call. */
export async function viewDisk(place: GitPlace, tree: string, index?: string, indexTree?: string): Promise<DiskView> {
  const takenAt = Date.now();
  const [edited, listed, staged] = await Promise.all([
    editedFiles(place, index),
    listFiles(place, ['-v', '--cached', ...UNTRACKED], index),
    indexTree === tree ? [] : diffIndex(place, ['--cached', tree], index),
  ]);
  // H tags a tracked file about which there is nothing to say.
  const tagged = [...listed.matchAll(/(?:^|\0)[^H\0] ([^\0]*)/g)].map(([, path]) => path ?? '');
  return { place, tree, index, takenAt, differing: [...new Set([...staged, ...edited, ...tagged])] };
}

/**
 * The paths written since the view was taken, even where the old content was put back. Git compares times by the
 * second, so the caller names `recent` paths, which may have been written twice within one.
 */
export async function writtenSince(view: DiskView, recent: readonly string[]): Promise<string[]> {
  const { place, index } = view;
  const [touched, untracked] = await Promise.all([
    diffIndex(place, [view.tree], index),
    listFiles(place, UNTRACKED, index),
  ]);
  const known = new Set(view.differing);
  const isWritten = (path: string) => {
    const stats = unlessMissing(() => lstatSync(join(place.root, path)));
    return !stats || stats.isDirectory() || stats.ctimeMs >= view.takenAt;
  };
  const suspects = [...new Set([...touched, ...recent])].filter(isWritten);
  return [...suspects, ...fields(untracked)].filter((path) => !known.has(path));
}

/** Tracked files whose content differs from the index. */
export async function editedFiles(place: GitPlace, index?: string): Promise<string[]> {
  return pathsWith(/^.[^ ]/, await statusEntries(place, 'no', index));
}

/** What git does not track, ignored or not. A folder without tracked files is one entry. */
export async function untrackedEntries(place: GitPlace, index?: string): Promise<string[]> {
  return fields(await listFiles(place, ['--others', '--directory'], index)).map((path) => path.replace(/\/$/, ''));
}

/** Every file that git does not track, ignored or not, outside folders with the given names. */
export async function untrackedFiles(place: GitPlace, skipped: readonly string[], index?: string): Promise<string[]> {
  return fields(await listFiles(place, ['--others', ...skipped.map((name) => `--exclude=${name}`)], index));
}

/** Paths that are staged, edited or untracked. */
export async function uncommittedPaths(place: GitPlace, untracked: 'normal' | 'all' = 'normal'): Promise<string[]> {
  return (await statusEntries(place, untracked)).map((entry) => entry.slice(3));
}

/** Where the disk differs from the index, in one scan. */
export interface DiskEdits {
  written: string[];
  deleted: string[];
  isAllCommitted: boolean;
}

export async function diskEdits(place: GitPlace): Promise<DiskEdits> {
  const [entries, others] = await Promise.all([statusEntries(place, 'no'), listFiles(place, UNTRACKED, undefined)]);
  // Git lists a folder by its name only where that is a repository or worktree of its own.
  const untracked = fields(others).filter((path) => !path.endsWith('/'));
  return {
    written: [...pathsWith(/^(?:.[^ D]|UD)/, entries), ...untracked],
    deleted: pathsWith(/^[^U]D/, entries),
    isAllCommitted: entries.length + untracked.length === 0,
  };
}

export async function hasStaged(place: GitPlace, since: string): Promise<boolean> {
  return (await diffIndex(place, ['--cached', '--ita-invisible-in-index', since], undefined)).length > 0;
}

export async function ignoredAmong(place: GitPlace, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // check-ignore takes its paths literally, and refuses to be told so.
  const options = { input: paths.join('\0'), env: { GIT_LITERAL_PATHSPECS: undefined } };
  return fields((await askGit(place, ['check-ignore', '-z', '--stdin'], options)) ?? '');
}

export async function isTracked(place: GitPlace, path: string): Promise<boolean> {
  return (await askGit(place, ['ls-files', '--error-unmatch', '--', path])) !== undefined;
}

/** The files that `git add --all` would leave in the index, in one folder or in all. */
export async function workingFiles(place: GitPlace, folder = ''): Promise<string[]> {
  const listed = await listFiles(place, ['-t', '--cached', '--deleted', ...UNTRACKED, '--', folder || '.'], undefined);
  const entries = fields(listed);
  const deleted = new Set(entries.filter((entry) => entry.startsWith('R')).map((entry) => entry.slice(2)));
  return [...new Set(entries.map((entry) => entry.slice(2)))].filter((path) => !deleted.has(path));
}

/** Files marked assume-unchanged or skip-worktree, which `git status` says nothing about. */
export async function hiddenFromGit(place: GitPlace): Promise<string[]> {
  return fields(await listFiles(place, ['-v'], undefined)).flatMap((entry) =>
    /^[a-zS]/.test(entry) ? entry.slice(2) : [],
  );
}
