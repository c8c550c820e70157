import { existsSync } from 'node:fs';
import type { CommandLine, Next } from '../../base/next.ts';
import { occupantsOf } from '../../base/occupants.ts';
import { isCheckout } from '../../base/paths.ts';
import { isRunning } from '../../base/shell.ts';
import { listSome, shellQuote } from '../../base/text.ts';
import { isAncestor } from '../../git/history.ts';
import { hasLanded, hasOwnCommits } from '../../git/landed.ts';
import { openRepo } from '../../git/repo.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { uncommittedWork } from '../blank-task.ts';
import { handMadeFiles, unwatchedFiles, workInSubmodules } from '../made-files.ts';
import { sourceProject } from '../member.ts';
import { portsInUse } from '../ports.ts';
import { type Member, sourceOf, type Workspace } from '../record.ts';
import { readTips } from '../tips.ts';

/** Where one repository's branch stands. `empty`: it has no commits of its own. */
export interface BranchState {
  member: Member;
  work: 'empty' | 'merged' | 'unmerged';
  tip: string | undefined;
  trunkTip: string | undefined;
  /** The branch on the remote, as last fetched. */
  remoteTip: string | undefined;
}

/** Why a workspace stays, and what would change that. */
export interface Obstacle {
  why: string;
  next: Next;
}

export async function readBranch(branch: string, member: Member): Promise<BranchState> {
  const [place, { base }] = [sourceOf(member), member];
  const { tip, trunkTip, remoteTip } = (await readTips(member, [branch]))(branch);
  const state = { member, tip, trunkTip, remoteTip };
  if (!tip || tip === base) return { ...state, work: 'empty' };
  if (!trunkTip || !(await hasLanded(place, tip, trunkTip))) return { ...state, work: 'unmerged' };
  const onlyFollowed = (await isAncestor(place, tip, trunkTip)) && !(await hasOwnCommits(place, branch, base));
  return { ...state, work: onlyFollowed ? 'empty' : 'merged' };
}

/** Notes in a docs repository land long before the code does, so they do not make a workspace merged. */
export function isMerged(states: readonly BranchState[]): boolean {
  const deciding = states.filter(({ member }) => !member.isDocs || states.length === 1);
  return deciding.some(({ work }) => work === 'merged') && states.every(({ work }) => work !== 'unmerged');
}

export function readBranches(workspace: Workspace): Promise<BranchState[]> {
  return Promise.all(workspace.members.map((member) => readBranch(workspace.branch, member)));
}

/** Git alone cannot see a squash that was edited on its way in; the forge knows which commit it merged. */
export async function askForge(branch: string, state: BranchState): Promise<BranchState> {
  const { member, work, tip } = state;
  if (work !== 'unmerged' || !tip || member.isDocs) return state;
  const { findRequests } = await import('../forge/forge.ts');
  const request = (await findRequests(await sourceProject(member), [branch])).get(branch);
  const isLanded = request?.state === 'merged' && request.base === member.trunk.branch;
  return isLanded && (await isAncestor(sourceOf(member), tip, request.head)) ? { ...state, work: 'merged' } : state;
}

export function isBeingMade({ maker }: Workspace): boolean {
  return maker !== undefined && isRunning(maker);
}

/** `unasked` asks no forge, and is the most careful about processes. `named` also removes one that holds no work. */
export type Occasion = 'unasked' | 'asked' | 'named' | 'abandoned';

/** Somebody is still there. Nothing lifts this, not even --abandon. */
export async function findOccupant(workspace: Workspace, occasion: Occasion): Promise<Obstacle | undefined> {
  const { name, members, ports, branch } = workspace;
  const isAsked = occasion !== 'unasked';
  const again: CommandLine = `kernel workspace clean ${name}${occasion === 'abandoned' ? ' --abandon' : ''}`;
  for (const member of members) {
    const worktrees = await listWorktrees(sourceOf(member));
    const other = worktrees.find((one) => one.branch === branch && one.path !== member.root);
    if (other) return { why: `its branch is checked out in ${other.path}`, next: `leave that branch, then: ${again}` };
    const isLocked = !workspace.maker && worktrees.some((one) => one.path === member.root && one.isLocked);
    if (isLocked)
      return { why: `${member.root} is locked`, next: `git worktree unlock ${shellQuote(member.root)} && ${again}` };
  }
  const occupants = occupantsOf(members.map(({ root }) => root));
  if (!occupants && !isAsked) return { why: 'kernel cannot see here which processes work in it', next: again };
  if (occupants?.length) {
    const why = `${listSome(occupants.map(({ command, pid }) => `${command} (pid ${pid})`))} still working there`;
    return { why: `it has ${why}`, next: `leave that folder and stop what runs in it, then: ${again}` };
  }
  // A container's processes are not visible, but its published ports are.
  const [port] = isAsked ? [] : await portsInUse(ports);
  return port === undefined ? undefined : { why: `a server listens on its port ${port}`, next: again };
}

/** Work in the worktrees that no commit of the branch holds. */
export async function findLooseWork(workspace: Workspace): Promise<string | undefined> {
  for (const member of workspace.members.filter(({ root }) => existsSync(root))) {
    const where = workspace.members.length > 1 ? ` in ${member.name}` : '';
    if (!isCheckout(member.root)) return `${member.root} is no longer a worktree`;
    const repo = await openRepo(member.root);
    if (repo.branch !== workspace.branch) return `it is on ${repo.branch ?? 'a detached HEAD'}${where}`;
    const [dirty, byHand] = await Promise.all([uncommittedWork(workspace, member), handMadeFiles(workspace, member)]);
    if (dirty.length > 0) return `it has uncommitted changes${where} (${listSome(dirty)})`;
    const unwatched = await unwatchedFiles(member);
    if (unwatched.length > 0) return `git is told not to look for changes${where} in ${listSome(unwatched)}`;
    const inner = await workInSubmodules(member);
    if (inner.length > 0) return `it has unpushed work in the submodule ${listSome(inner)}${where}`;
    if (byHand.length > 0) return `it has ignored files that were made or edited there${where} (${listSome(byHand)})`;
  }
  return undefined;
}
