import { existsSync, lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import rebuildable from '../../rules/rebuildable.json';
import { hiddenFromGit, untrackedEntries, untrackedFiles } from '../git/disk.ts';
import { submodulesWithOwnWork } from '../git/submodules.ts';
import { repoState } from '../store/state.ts';
import { blankTaskPath } from './blank-task.ts';
import { databaseFiles } from './database/database.ts';
import type { Member, Workspace } from './record.ts';

/** The size and time of each file that git does not track, caches and build output aside. */
type Stamps = Record<string, string>;

const recordName = ({ name }: Workspace) => `workspace-files/${name}`;

function readMade(workspace: Workspace, member: Member): Stamps {
  return repoState(member).read<Stamps>(recordName(workspace)) ?? {};
}

function stampOf({ root }: Member, path: string): string {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  return `${stats?.size} ${stats?.mtimeMs}`;
}

function stampsOf(member: Member, paths: readonly string[]): Stamps {
  return Object.fromEntries(paths.map((path) => [path, stampOf(member, path)]));
}

async function looseFiles({ root }: Member): Promise<string[]> {
  // A folder such as build/ is output only where git tracks nothing in it.
  const output = (await untrackedEntries({ root })).filter((path) => rebuildable.output.includes(basename(path)));
  return untrackedFiles({ root }, [...rebuildable.caches, ...output.map((path) => `/${path}/`)]);
}

/** Tells whether a file is as kernel or `setup` left it, or is the workspace's database or blank task. */
export function isAsMade(workspace: Workspace, member: Member): (path: string) => boolean {
  const made = readMade(workspace, member);
  const own = [blankTaskPath(workspace), ...(member.database ? databaseFiles(member.database) : [])];
  return (path) => made[path] === stampOf(member, path) || own.includes(join(member.root, path));
}

/** The untracked files, ignored or not, that neither kernel nor `setup` left as they now are. */
export async function handMadeFiles(workspace: Workspace, member: Member): Promise<string[]> {
  const isMade = isAsMade(workspace, member);
  return (await looseFiles(member)).filter((path) => !isMade(path));
}

/** Notes files that kernel has just written. It costs no git call. */
export function noteFiles(workspace: Workspace, member: Member, paths: readonly string[]): void {
  const made = { ...readMade(workspace, member), ...stampsOf(member, paths) };
  repoState(member).write<Stamps>(recordName(workspace), made);
}

/** Notes the files that are there now as made by kernel or `setup`, apart from those that were made by hand before. */
export async function noteMadeFiles(workspace: Workspace, member: Member, byHand: readonly string[] = []) {
  const excepted = new Set(byHand);
  noteFiles(
    workspace,
    member,
    (await looseFiles(member)).filter((path) => !excepted.has(path)),
  );
}

/** Runs `write`, and counts what it leaves as made by kernel. A file that was made by hand before stays so. */
export async function writeAsKernel<T>(workspace: Workspace, member: Member, write: () => T | Promise<T>): Promise<T> {
  const byHand = await handMadeFiles(workspace, member);
  try {
    return await write();
  } finally {
    await noteMadeFiles(workspace, member, byHand);
  }
}

/** Tracked files whose edits git was told not to look at. */
export async function unwatchedFiles({ root }: Member): Promise<string[]> {
  return (await hiddenFromGit({ root })).filter((path) => existsSync(join(root, path)));
}

export function hasSubmodules({ root }: Member): boolean {
  return existsSync(join(root, '.gitmodules'));
}

export async function workInSubmodules(member: Member): Promise<string[]> {
  return hasSubmodules(member) ? submodulesWithOwnWork(member, [...rebuildable.caches, ...rebuildable.output]) : [];
}

export function forgetMadeFiles(workspace: Workspace, member: Member): void {
  repoState(member).delete(recordName(workspace));
}
