import { Failure } from '../../base/failure.ts';
import { mergeBase } from '../../git/history.ts';
import { readRefs } from '../../git/refs.ts';
import { anchorRemotes, fetchedRef } from '../../git/remotes.ts';
import { sourceOf, workspacesOf } from '../record.ts';
import { fetchBranches, whyNotFetched } from '../sync.ts';
import { findStartedWork, type StartedWork } from './from-here.ts';
import type { Part } from './members.ts';
import { refuseTaken } from './name.ts';

export interface FetchedPart extends Part {
  isFresh: boolean;
  notes: string[];
}

/** A part with what its worktree begins with. */
export interface Start extends Part {
  commit: string;
  /** What `--from-here` takes along. */
  work: StartedWork | undefined;
  /** It begins at the remote's branch of its name. */
  isContinued?: boolean;
}

/** Also brings the other workspaces' branches, so that the merged ones can be cleaned. */
export async function fetchPart(part: Part, branch: string): Promise<FetchedPart> {
  const { member } = part;
  const [fetched, anchored] = await Promise.all([
    fetchBranches(member, [branch, ...workspacesOf(member).map((other) => other.branch)]),
    anchorRemotes(sourceOf(member)),
  ]);
  const notes = anchored.map((path) => `The remote at ${path} now goes by that full path, which a workspace needs.`);
  if (fetched && !fetched.ok) {
    notes.push(`${member.name} starts from the local ${member.trunk.branch}: ${whyNotFetched(member, fetched)}.`);
  }
  return { ...part, isFresh: fetched?.ok === true, notes };
}

/** Refuses a name that is taken, and sets the member's base. With `mayContinue`, a pushed branch is no obstacle. */
export async function chooseStart(
  part: FetchedPart,
  name: string,
  branch: string,
  { takesWork, mayContinue }: Record<'takesWork' | 'mayContinue', boolean>,
): Promise<Start> {
  const { member, project, isFresh } = part;
  const refs = await readRefs(sourceOf(member), ['refs/heads', `refs/remotes/${member.trunk.remote}`]);
  const pushedRef = fetchedRef({ ...member.trunk, branch });
  const pushed = mayContinue ? refs.get(pushedRef) : undefined;
  if (pushed) refs.delete(pushedRef);
  refuseTaken(member, name, branch, [...refs.keys()]);
  const [fetched, local] = [refs.get(fetchedRef(member.trunk)), refs.get(`refs/heads/${member.trunk.branch}`)];
  const tip = isFresh ? (fetched ?? local) : (local ?? fetched);
  if (!tip) throw new Failure('refused', `${member.name} has no commit on ${member.trunk.branch} yet.`, 'git commit');
  if (pushed) {
    member.base = (await mergeBase(sourceOf(member), tip, pushed)) ?? tip;
    return { member, project, commit: pushed, work: undefined, isContinued: true };
  }
  const work = takesWork ? await findStartedWork(part) : undefined;
  member.base = work?.base ?? tip;
  return { member, project, commit: work?.head ?? tip, work };
}
