import { existsSync } from 'node:fs';
import { asFailure } from '../../base/failure.ts';
import { diffTrees } from '../../git/diff.ts';
import { openRepo } from '../../git/repo.ts';
import { takeSnapshot } from '../../git/snapshot.ts';
import { temporaryFolder } from '../../store/state.ts';
import { dismantle } from '../clean/dismantle.ts';
import { keepWork } from '../clean/keep-work.ts';
import { recoveryLines } from '../clean/report.ts';
import { handMadeFiles, isAsMade } from '../made-files.ts';
import { localPlanPath } from '../plan-path.ts';
import { inTurn, type Workspace } from '../record.ts';
import { readTips } from '../tips.ts';
import type { Start } from './starts.ts';

/** A setup can take minutes, in which somebody may begin to work. Its files cannot be told from theirs. */
async function keepIfTouched(workspace: Workspace, { member, commit, work }: Start): Promise<string[]> {
  const { name, branch } = workspace;
  const repo = await openRepo(member.root);
  const [{ working }, byHand, tipsOf] = await Promise.all([
    takeSnapshot(repo, temporaryFolder()),
    handMadeFiles(workspace, member),
    readTips(member, [branch]),
  ]);
  const { tip } = tipsOf(branch);
  const changed = await diffTrees(repo, work?.snapshot.working ?? commit, working);
  const isUntouched =
    repo.head === commit &&
    tip === commit &&
    changed.map(({ path }) => path).every(isAsMade(workspace, member)) &&
    byHand.length === 0 &&
    !existsSync(localPlanPath(member, branch));
  if (isUntouched) return [];
  const kept = await keepWork(workspace, member, tip);
  return [`What the setup or anybody else wrote in ${member.name} is kept.`, ...recoveryLines(name, kept)];
}

/** Undoes a workspace that could not be completed, and returns what the user should know. */
export async function rollBack(workspace: Workspace, checkedOut: readonly Start[]): Promise<string[]> {
  const kept: string[] = [];
  try {
    for (const start of checkedOut) kept.push(...(await keepIfTouched(workspace, start)));
    await inTurn(workspace.members, () => dismantle(workspace, { force: true }));
    return ['The workspace was not made.', ...kept];
  } catch (error) {
    return [...kept, `Not all could be undone: ${asFailure(error).message}`, 'kernel doctor lists what is left.'];
  }
}
