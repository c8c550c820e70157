import { asFailure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import { isAncestor } from '../../git/history.ts';
import { hasLanded } from '../../git/landed.ts';
import { push } from '../../git/porcelain.ts';
import type { Repo } from '../../git/repo.ts';
import { type Closing, closingOf, closingsOf } from '../closing.ts';
import { inTurn, projectWorkspaces, sourceOf, type Workspace } from '../record.ts';
import { fetchBranches, PUSH_SILENCE_MS, whyNotFetched } from '../sync.ts';
import { readTips } from '../tips.ts';
import { dropStrays } from './databases.ts';
import { dismantle } from './dismantle.ts';
import { type KeptWork, keepWork } from './keep-work.ts';
import {
  askForge,
  type BranchState,
  findLooseWork,
  findOccupant,
  isBeingMade,
  isMerged,
  type Occasion,
  readBranches,
} from './survey.ts';
import { findSuspects } from './suspects.ts';

export { cleaningLines } from './report.ts';

export interface Cleaning {
  name: string;
  isRemoved: boolean;
  /** Why it was removed, or why it stays. */
  why: string;
  isMerged?: boolean;
  /** Something went wrong in removing it. */
  hasFailed?: boolean;
  next?: Next;
  notes?: string[];
  kept?: KeptWork[];
}

async function deleteRemoteBranch({ branch }: Workspace, { member, tip, trunkTip, remoteTip }: BranchState) {
  if (!remoteTip) return [];
  const [place, { remote }] = [sourceOf(member), member.trunk];
  const isKnown =
    (tip && (await isAncestor(place, remoteTip, tip))) || (trunkTip && (await hasLanded(place, remoteTip, trunkTip)));
  if (!isKnown) return [`${remote}/${branch} stays, since it has commits that are not merged.`];
  const flags = [`--force-with-lease=refs/heads/${branch}:${remoteTip}`];
  if ((await push(place, remote, [`:refs/heads/${branch}`], { flags, silenceMs: PUSH_SILENCE_MS })).ok) return [];
  // Most often the forge has deleted it already.
  await fetchBranches(member, [branch]);
  const isLeft = (await readTips(member, [branch]))(branch).remoteTip !== undefined;
  return isLeft ? [`${remote}/${branch} could not be deleted, and stays.`] : [];
}

function whyUnfinished(states: readonly BranchState[], occasion: Occasion, isHalfMade: boolean): string | undefined {
  const unmerged = states.filter(({ work }) => work === 'unmerged').map(({ member }) => member.name);
  const where = states.length > 1 ? ` in ${unmerged.join(' and ')}` : '';
  if (unmerged.length > 0) return `it has commits that are not merged${where}`;
  return isMerged(states) || isHalfMade || occasion === 'named' ? undefined : 'it has no commits yet';
}

async function cleanInTurn(workspace: Workspace, occasion: Occasion): Promise<Cleaning> {
  const { name, maker } = workspace;
  const stays = { name, isRemoved: false, next: `kernel workspace clean ${name} --abandon` } as const;
  if (isBeingMade(workspace)) return { ...stays, why: 'it is still being made', next: 'kernel workspace list' };
  let states = await readBranches(workspace);
  if (occasion === 'asked' || occasion === 'named') {
    states = await Promise.all(states.map((state) => askForge(workspace.branch, state)));
  }
  const merged = { isMerged: isMerged(states) };
  if (occasion !== 'abandoned') {
    if (!merged.isMerged && isMerged(states.filter(({ member }) => !member.isDocs))) {
      const next: Next = `cd ${shellQuote(workspace.path)} && kernel workspace finish`;
      return { ...stays, isMerged: true, why: 'its docs have commits that are not pushed', next };
    }
    const why = whyUnfinished(states, occasion, maker !== undefined) ?? (await findLooseWork(workspace));
    if (why) return { ...stays, ...merged, why };
    if (merged.isMerged && closingOf(workspace)) {
      return { ...stays, ...merged, why: 'its task is not marked as done yet', next: `kernel workspace clean ${name}` };
    }
  }
  const occupant = await findOccupant(workspace, occasion);
  if (occupant) return { ...stays, ...merged, ...occupant };

  const tips = new Map(states.map(({ member, tip }) => [member, tip]));
  if (occasion === 'abandoned') {
    const kept = await Promise.all(states.map(({ member, tip }) => keepWork(workspace, member, tip)));
    return {
      name,
      isRemoved: true,
      why: 'it is abandoned',
      kept,
      notes: await dismantle(workspace, { force: true, tips }),
    };
  }
  const notes = await dismantle(workspace, { force: maker !== undefined, tips });
  for (const state of merged.isMerged ? states : []) notes.push(...(await deleteRemoteBranch(workspace, state)));
  return { name, isRemoved: true, ...merged, why: merged.isMerged ? 'it is merged' : 'it held no work', notes };
}

/** One workspace's failure does not stop the others. Undefined where there is nothing to tell. */
async function cleanOne(repo: Repo, found: Workspace, occasion: Occasion): Promise<Cleaning | undefined> {
  try {
    return await inTurn(found.members, async () => {
      const workspace = projectWorkspaces(repo).find(({ id }) => id === found.id);
      return workspace && cleanInTurn(workspace, occasion);
    });
  } catch (error) {
    const { kind, message, details } = asFailure(error);
    if (kind === 'interrupted') throw error;
    const next: Next = `mend that, then: kernel workspace clean ${found.name}`;
    return { name: found.name, isRemoved: false, hasFailed: true, why: message, notes: details, next };
  }
}

async function cleanAll(repo: Repo, workspaces: readonly Workspace[], occasion: Occasion): Promise<Cleaning[]> {
  const cleanings = await Promise.all(workspaces.map((workspace) => cleanOne(repo, workspace, occasion)));
  return cleanings.filter((cleaning) => cleaning !== undefined);
}

/** Closing a task moves the docs' default branch. The hook that follows would clean where nobody sees its output. */
const CLOSING = 'KERNEL_CLOSING_TASKS';

async function closeTasks(closings: readonly Closing[], asksForge: boolean): Promise<string[]> {
  if (closings.length === 0) return [];
  process.env[CLOSING] = '1';
  try {
    return await (await import('./close-tasks.ts')).closeMergedTasks(closings, asksForge);
  } finally {
    delete process.env[CLOSING];
  }
}

/** Goes by what was last fetched, and tells only of the workspaces that are merged. */
export async function cleanUnasked(repo: Repo) {
  if (process.env[CLOSING]) return { cleanings: [], notes: [] };
  const notes = await closeTasks(closingsOf([repo]), false);
  return { cleanings: await cleanAll(repo, await findSuspects(repo), 'unasked'), notes };
}

export async function cleanWorkspaces(repo: Repo, workspaces: readonly Workspace[], occasion: Occasion) {
  const spanned = workspaces.flatMap(({ members }) => members);
  const closings = closingsOf([repo, ...spanned]);
  const awaited = closings.flatMap(({ code }) => code.map(({ member }) => member));
  const members = new Map([...awaited, ...spanned].map((member) => [member.commonDir, member]));
  const branches = workspaces.map(({ branch }) => branch);
  const notes = occasion === 'asked' ? await dropStrays(repo) : [];
  for (const member of occasion === 'abandoned' ? [] : members.values()) {
    const fetched = await inTurn(workspaces[0]?.members ?? [member], () => fetchBranches(member, branches));
    if (fetched?.ok === false)
      notes.push(`Going by the last fetch of ${member.name}: ${whyNotFetched(member, fetched)}.`);
  }
  notes.push(...(await closeTasks(closings, occasion !== 'abandoned')));
  return { cleanings: await cleanAll(repo, workspaces, occasion), notes };
}

/** As last fetched. */
export async function isWorkspaceMerged(workspace: Workspace): Promise<boolean> {
  return isMerged(await readBranches(workspace));
}
