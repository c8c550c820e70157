import { dirname } from 'node:path';
import { isInside } from '../../base/paths.ts';
import { removeScratchesOf } from '../../gate/scratch-pool.ts';
import { removeWorktree } from '../../git/porcelain.ts';
import { deleteBranch, readRefs } from '../../git/refs.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { remove, removeEmptyFolders } from '../../store/files.ts';
import { removeBlankTask } from '../blank-task.ts';
import { closingOf, forgetClosing } from '../closing.ts';
import { forgetMadeFiles, hasSubmodules } from '../made-files.ts';
import { localPlanPath } from '../plan-path.ts';
import { releasePorts } from '../ports.ts';
import { forgetWorkspace, type Member, sourceOf, type Workspace } from '../record.ts';
import { leaveTask } from '../task.ts';
import { dropOwnDatabase } from './databases.ts';

export interface Dismantling {
  /** Removes uncommitted files too. */
  force: boolean;
  /** The commit at which each branch was found expendable; one without stays. Default: wherever it is now. */
  tips?: ReadonlyMap<Member, string | undefined>;
}

async function removeCheckout({ branch, maker }: Workspace, member: Member, { force, tips }: Dismantling) {
  const [place, ref] = [sourceOf(member), `refs/heads/${branch}`];
  if (isInside(process.cwd(), member.root)) process.chdir(member.source);
  const isRegistered = (await listWorktrees(place)).some(({ path }) => path === member.root);
  // A checkout that was killed can lack the files by which git knows it.
  if (maker && force) remove(member.root);
  // Git removes no worktree with submodules unforced, however clean it is.
  if (isRegistered) await removeWorktree(place, member.root, { force: force || hasSubmodules(member) });
  removeScratchesOf(member.root);
  const allWorkspaces = /^.*\.workspaces(?=[/\\])/s.exec(member.root)?.[0];
  if (allWorkspaces) removeEmptyFolders(dirname(member.root), dirname(allWorkspaces));
  const tip = tips ? tips.get(member) : (await readRefs(place, [ref])).get(ref);
  if (!tip) return;
  await deleteBranch(place, branch, tip);
  remove(localPlanPath(member, branch));
}

/** Removes all that is a workspace's on this machine. After a failure it can be called again, and goes on. */
export async function dismantle(workspace: Workspace, how: Dismantling): Promise<string[]> {
  for (const member of workspace.members) await dropOwnDatabase(workspace, member);
  const notes = await leaveTask(workspace);
  const closing = closingOf(workspace);
  if (closing) forgetClosing(closing);
  for (const member of workspace.members) {
    if (!how.force) await removeBlankTask(workspace, member);
    await removeCheckout(workspace, member, how);
    forgetMadeFiles(workspace, member);
  }
  releasePorts(workspace.id);
  forgetWorkspace(workspace);
  return notes;
}
