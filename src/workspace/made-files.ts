import { existsSync, lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import rebuildable from '../../rules/rebuildable.json';
import { hiddenFromGit, untrackedEntries, untrackedFiles } from '../git/disk.ts';
import { submodulesWithOwnWork } from '../git/submodules.ts';
import { repoState } from '../store/state.ts';
import { databaseFiles } from './database/database.ts';
import type { Member, Workspace } from './record.ts';

/** The size and time of each file that git does not track, caches and build output aside. */
type Stamps = Record<string, string>;

const recordName = ({ name }: Workspace) => `workspace-files/${name}`;

async function stampFiles({ root }: Member): Promise<Stamps> {
  // A folder such as build/ is output only where git tracks nothing in it.
  const output = (await untrackedEntries({ root })).filter((path) => rebuildable.output.includes(basename(path)));
  const stamped = (await untrackedFiles({ root }, [...rebuildable.caches, ...output.map((path) => `/${path}/`)])).map(
    (path) => {
      const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
      return [path, `${stats?.size} ${stats?.mtimeMs}`];
    },
  );
  return Object.fromEntries(stamped);
}

/** The untracked files, ignored or not, that neither kernel nor `setup` left as they now are. */
export async function handMadeFiles(workspace: Workspace, member: Member): Promise<Stamps> {
  const made = repoState(member).read<Stamps>(recordName(workspace)) ?? {};
  const ofDatabase = member.database ? databaseFiles(member.database) : [];
  const found = Object.entries(await stampFiles(member));
  return Object.fromEntries(
    found.filter(([path, stamp]) => made[path] !== stamp && !ofDatabase.includes(join(member.root, path))),
  );
}

/** Notes the files that are there now as made by kernel or `setup`, apart from those that were made by hand before. */
export async function noteMadeFiles(workspace: Workspace, member: Member, byHand: Stamps = {}): Promise<void> {
  const made = Object.entries(await stampFiles(member)).filter(([path]) => !Object.hasOwn(byHand, path));
  repoState(member).write<Stamps>(recordName(workspace), Object.fromEntries(made));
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
