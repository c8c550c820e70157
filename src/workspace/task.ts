import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { rerooted } from '../base/paths.ts';
import { shellQuote } from '../base/text.ts';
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
  readLog,
  shareIdentity,
  startTask,
  uncommittedRecord,
} from '../ledger/ledger.ts';
import { loadProject, type Project } from '../project/project.ts';
import { remove } from '../store/files.ts';
import { blankTaskAt, blankTaskPath } from './blank-task.ts';
import { existsAlready } from './create/name.ts';
import { noteFiles } from './made-files.ts';
import { sourceProject } from './member.ts';
import { memberAt, type Workspace } from './record.ts';

export interface TaskWish {
  task?: string | undefined;
  /** For the task that is created where none is given. */
  title?: string | undefined;
}

/** A task that was written a moment ago is not on the fetched default branch yet, so it is brought along. */
async function bringTask(workspace: Workspace, ledger: Ledger, origin: Ledger, typed: string) {
  const isUnknown = (error: unknown) => error instanceof Failure && error.kind === 'usage';
  const task = await readItem(ledger, typed, 'task').catch((error) =>
    isUnknown(error) ? readItem(origin, typed, 'task') : Promise.reject(error),
  );
  if (hasItem(ledger, task.id)) return { id: task.id, untracked: [] };
  for (const path of [task.path, logFolder(task)].filter((one) => existsSync(one))) {
    cpSync(path, rerooted(path, origin.home.path, ledger.home.path), { recursive: true });
  }
  const member = memberAt(workspace, ledger.home.repo);
  if (member) noteFiles(workspace, member, await uncommittedRecord(ledger, await readItem(ledger, task.id, 'task')));
  const { repo } = origin.home;
  const files = (await isTracked(repo, task.path)) ? [] : await uncommittedRecord(origin, task);
  return { id: task.id, untracked: files.map((file) => join(repo.root, file)) };
}

/** A pushed branch is only for the task that was released on it. Returns what the user should know. */
async function earlierWork({ branch }: Workspace, ledger: Ledger, id: string, isContinued: boolean): Promise<string[]> {
  const { remote } = ledger.project.trunk;
  const { entries } = await readLog(await readItem(ledger, id, 'task'));
  const left = entries.findLast((entry) => entry.branch)?.branch;
  if (isContinued && left !== branch) throw existsAlready(`The branch ${remote}/${branch}`);
  if (isContinued) return [`It goes on from ${remote}/${branch}, where ${id} was released.`];
  if (!left) return [];
  const pull = `git pull --no-rebase --no-edit ${shellQuote(remote)} ${shellQuote(left)}`;
  return [`${id} was released on the branch ${left}. Once that is pushed, this brings its work: ${pull}`];
}

/**
 * Claims the wished task for the workspace, or creates one. `origin` is where the command was given. `settle` is for
 * when the workspace is certain to stay.
 */
export async function takeTask(workspace: Workspace, origin: Project, wish: TaskWish, isContinued: boolean) {
  const { task, title = workspace.name } = wish;
  const opening = workspace.members.slice(1).map(({ root }) => openRepo(root));
  const [first, ...others] = await Promise.all([openRepo(workspace.path), ...opening]);
  const identity = shareIdentity(first, others);
  const ledger = openLedger(await loadProject(first));
  const given = task === undefined ? undefined : await bringTask(workspace, ledger, openLedger(origin), task);
  const named = workspace.members.flatMap(({ name, isDocs }) => (isDocs ? [] : `${name}:**`));
  const scope = ledger.home.name ? named : ['**'];
  const notes = given?.untracked.length ? [`${given.id} was not committed yet, so its file moved here.`] : [];
  if (given) notes.push(...(await earlierWork(workspace, ledger, given.id, isContinued)));
  const claimAs = (holder: string) => {
    // Noted first, so that a claim that is cut short is dropped too.
    Object.assign(workspace, { holder, task: given?.id });
    return given ? claimTask(ledger, given.id, { holder }) : startTask(ledger, { title, scope, holder });
  };

  const caller = identityOf(first);
  const claimed = await claimAs(caller).catch(async (error) => {
    // KERNEL_AGENT can hold one task, and may well start several workspaces.
    if (caller === identity || !(await currentClaim(ledger, caller))) throw error;
    notes.push(`${caller} holds another task, so this one is the workspace's own: unset KERNEL_AGENT to work in it.`);
    return claimAs(identity);
  });
  workspace.task = claimed.task.id;
  if (given && claimed.notice) notes.push(claimed.notice);
  if (!given) workspace.blankTask = blankTaskAt(claimed.task.path);
  // Left behind, they would stop the pull that brings the merged task.
  return { notes, settle: () => given?.untracked.forEach(remove) };
}

/** Drops the workspace's claim. It changes no file that git tracks. */
export async function leaveTask(workspace: Workspace): Promise<string[]> {
  const { task, holder, members, maker } = workspace;
  if (!task || !holder || !members[0]) return [];
  const path = maker && blankTaskPath(workspace);
  const discard = Boolean(path && !existsSync(logFolder({ id: task, path })));
  const { notice } = await dropClaim(openLedger(await sourceProject(members[0])), task, holder, { discard });
  return notice ? [notice] : [];
}
