import { fingerprint } from '../../base/hash.ts';
import type { Repo } from '../../git/repo.ts';
import { repoState } from '../../store/state.ts';
import { type Workspace, workspacesOf } from '../record.ts';
import { readTips } from '../tips.ts';
import { isBeingMade, isMerged, readBranches } from './survey.ts';

/** The states of branches that were found unmerged. Losing it costs only time. */
const MEMO = 'workspaces-unmerged';

/**
 * The workspaces that are merged or half made. This runs at each pull and each `workspace new`, so it costs one git
 * call for all whose branches and default branch have not moved since the last time.
 */
export async function findSuspects(repo: Repo): Promise<Workspace[]> {
  const workspaces = workspacesOf(repo).filter((workspace) => !isBeingMade(workspace));
  const branches = workspaces.map(({ branch }) => branch);
  const readers = new Map<string, ReturnType<typeof readTips>>();
  const earlier = repoState(repo).read<string[]>(MEMO) ?? [];
  const unmerged: string[] = [];

  const isSuspect = async (workspace: Workspace) => {
    if (workspace.maker) return true;
    const reading = workspace.members.map(async (member) => {
      const reader = readers.get(member.commonDir) ?? readTips(member, branches);
      readers.set(member.commonDir, reader);
      return { ...(await reader)(workspace.branch), base: member.base };
    });
    const tips = await Promise.all(reading);
    if (tips.every(({ tip, base }) => tip === base)) return false;
    const state = fingerprint(tips);
    if (!earlier.includes(state) && isMerged(await readBranches(workspace))) return true;
    unmerged.push(state);
    return false;
  };
  // What cannot be read is looked at again in its turn, where the failure is told.
  const verdicts = await Promise.all(workspaces.map((workspace) => isSuspect(workspace).catch(() => true)));
  if (unmerged.some((state) => !earlier.includes(state))) repoState(repo).write(MEMO, unmerged);
  return workspaces.filter((_, at) => verdicts[at]);
}
