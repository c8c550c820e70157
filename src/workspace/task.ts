import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { rerooted } from '../base/paths.ts';
import { isTracked } from '../git/disk.ts';
import { openRepo } from '../git/repo.ts';
import {
  claimTask,
  currentClaim,
  dropClaim,
  hasItem,
  identityOf,
  type Ledger,
  logFolder,
  openLedger,
  readItem,
  shareIdentity,
  startTask,
  uncommittedRecord,
} from '../ledger/ledger.ts';
import { loadProject, type Project } from '../project/project.ts';
import { remove } from '../store/files.ts';
import type { Workspace } from './record.ts';

interface Wish {
  task?: string | undefined;
  title?: string | undefined;
}

/** A task that was written a moment ago is not on the fetched default branch yet, so it is brought along. */
async function bringTask(ledger: Ledger, origin: Ledger, typed: string) {
  const isUnknown = (error: unknown) => error instanceof Failure && error.kind === 'usage';
  const task = await readItem(ledger, typed, 'task').catch((error) =>
    isUnknown(error) ? readItem(origin, typed, 'task') : Promise.reject(error),
  );
  if (hasItem(ledger, task.id)) return { id: task.id, untracked: [] };
  for (const path of [task.path, logFolder(task)].filter((one) => existsSync(one))) {
    cpSync(path, rerooted(path, origin.home.path, ledger.home.path), { recursive: true });
  }
  const { repo } = origin.home;
  const files = (await isTracked(repo, task.path)) ? [] : await uncommittedRecord(origin, task);
  return { id: task.id, untracked: files.map((file) => join(repo.root, file)) };
}

/**
 * Claims the wished task for the workspace, or creates one. `origin` is where the command was given. `settle` is for
 * when the workspace is certain to stay.
 */
export async function takeTask(workspace: Workspace, origin: Project, { task, title = workspace.name }: Wish) {
  const opening = workspace.members.slice(1).map(({ root }) => openRepo(root));
  const [first, ...others] = await Promise.all([openRepo(workspace.path), ...opening]);
  const identity = shareIdentity(first, others);
  const ledger = openLedger(await loadProject(first));
  // KERNEL_AGENT can hold one task, and may well start several workspaces.
  const caller = identityOf(first);
  const holder = caller !== identity && (await currentClaim(ledger, caller)) ? identity : caller;
  workspace.holder = holder;

  if (task === undefined) {
    const repos = ledger.home.name ? workspace.members.flatMap(({ name, isDocs }) => (isDocs ? [] : name)) : undefined;
    workspace.task = (await startTask(ledger, { title, repos, holder })).task.id;
    return { notes: [], settle: () => {} };
  }
  const { id, untracked } = await bringTask(ledger, openLedger(origin), task);
  workspace.task = id;
  const { notice } = await claimTask(ledger, id, { holder });
  const moved = untracked.length > 0 ? [`${id} was not committed yet, so its file moved into the workspace.`] : [];
  // Left behind, they would stop the pull that brings the merged task.
  return { notes: [...(notice ? [notice] : []), ...moved], settle: () => untracked.forEach(remove) };
}

/** Drops the workspace's claim. It changes no file that git tracks. */
export async function leaveTask({ task, holder, members: [first], maker }: Workspace): Promise<string[]> {
  if (!task || !holder || !first) return [];
  const ledger = openLedger(await loadProject(await openRepo(first.source)));
  const { notice } = await dropClaim(ledger, task, holder, { discard: maker !== undefined });
  return notice ? [notice] : [];
}
