import { Refused } from '../../approval/refusal.ts';
import { Failure } from '../../base/failure.ts';
import { globTest } from '../../base/glob.ts';
import type { Next } from '../../base/next.ts';
import { isInside } from '../../base/paths.ts';
import { committedBranch } from '../../gate/changes.ts';
import type { Gate } from '../../gate/gate.ts';
import { runGate } from '../../gate/run.ts';
import { redSince, type Seal, withoutLifted, writeSeal } from '../../gate/seal.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import { diffTrees } from '../../git/diff.ts';
import { uncommittedUnder } from '../../git/folder-files.ts';
import { commitPaths } from '../../git/porcelain.ts';
import { openRepo } from '../../git/repo.ts';
import {
  type Claim,
  completeTask,
  hasItem,
  identityOf,
  type Ledger,
  openLedger,
  readClaims,
  readItem,
  type Task,
  type TaskWork,
  uncommittedRecord,
} from '../../ledger/ledger.ts';
import { globsIn } from '../../project/repo-globs.ts';
import { say } from '../../terminal/output.ts';
import { planPath } from '../plan-path.ts';
import { currentWorkspace } from '../record.ts';
import { type FinishOptions, finishCommand, refusal, type Sealed } from './ready.ts';

/** The task that a branch works on. */
export interface Assignment {
  ledger: Ledger;
  task: Task;
  claim: Claim;
}

/** A subject without words suits a project in any language. */
const recordMessage = ({ id }: Task) => `docs: ${id}`;

export function isRecordMessage(message: string): boolean {
  return /^docs: task-[\da-f]+\s*$/.test(message);
}

/** The task that is held for this branch, or that was finished on it. */
export async function findAssignment({ project }: Gate): Promise<Assignment | undefined> {
  const { repo, trunk } = project;
  const ledger = openLedger(project);
  const [caller, workspace] = [identityOf(repo), currentWorkspace(repo)];
  const claims = [...(await readClaims(ledger)).values()];
  const onBranch = claims.filter(({ holder, task, branch }) =>
    task === workspace?.task
      ? holder === caller || branch === repo.branch
      : holder === caller && branch === repo.branch,
  );
  const isHeld = ({ state }: Claim) => state === 'held';
  const claim =
    onBranch.find(isHeld) ??
    onBranch.find(({ state }) => state === 'finished') ??
    claims.filter(isHeld).find(({ holder, branch }) => holder === caller && branch === trunk.branch);
  if (!claim || !hasItem(ledger, claim.task)) return undefined;
  const task = await readItem(ledger, claim.task, 'task');
  if (onBranch.includes(claim)) return { ledger, task, claim };
  // It was claimed before the branch began, which may as well be for something else.
  const { files } = (await committedBranch(project)).change;
  const isInScope = globTest(globsIn(ledger.home, task.scope, ledger.home.name));
  return files.some(({ path }) => isInScope(path)) ? { ledger, task, claim } : undefined;
}

/** The task's file, log and plan, where they are not committed yet. They are all that finish takes along. */
export async function looseRecord(assignment: Assignment | undefined): Promise<string[]> {
  if (!assignment) return [];
  const { ledger, task } = assignment;
  const { project, home } = ledger;
  const plan = project.docsHome && project.repo.branch && planPath(project, project.repo.branch);
  const paths = await Promise.all([
    uncommittedRecord(ledger, task),
    plan && isInside(plan, home.path) ? uncommittedUnder(home.repo, [plan]) : [],
  ]);
  return paths.flat().filter((path) => path.endsWith('.md'));
}

/** Closes the task on the evidence of the seals, and commits its record. Returns the paths of that commit. */
export async function closeAssignment(assignment: Assignment, work: TaskWork): Promise<string[]> {
  const { ledger, task, claim } = assignment;
  if (task.status === 'open') {
    const { notice } = await completeTask(ledger, { id: task.id, holder: claim.holder, ...work });
    if (notice) say([notice]);
  }
  const paths = await looseRecord(assignment);
  if (paths.length === 0) return paths;
  await commitPaths(ledger.home.repo, paths, recordMessage(task)).catch((error) => {
    if (!(error instanceof Failure) || error.kind !== 'refused') throw error;
    const next: Next = `commit the record in ${ledger.home.repo.root}, then: kernel workspace finish --run`;
    throw refusal(`${task.id} is done, but the commit of its record was refused.`, next, error.details);
  });
  return paths;
}

/** Extends a seal over the commit of the task's record, which must be all that came after it. */
export async function carrySeal({ gate, seal }: Sealed, record: string[], options: FinishOptions): Promise<Seal> {
  const repo = await openRepo(gate.project.repo.root);
  const project = { ...gate.project, repo };
  const taken = await committedBranch(project);
  const { tip, tree, commits } = taken.change;
  const others = (await diffTrees(repo, seal.tree, tree)).filter(({ path }) => !record.includes(path));
  if (!tip || commits[1] !== seal.commit || others.length > 0) {
    throw refusal("More than the task's record was committed after the seal.", finishCommand(options));
  }
  const carried = { ...seal, commit: tip, tree, carriedFrom: seal.carriedFrom ?? seal.commit };
  // Only a check that reads docs has anything to do.
  const { results } = await runGate(withoutLifted({ ...gate, project }, seal), taken, { stage: 'seal' });
  const red = redSince(carried, results);
  if (red.length > 0) throw new Refused('finish', refusalsOf(red, tree, finishCommand(options)));
  writeSeal(repo, carried);
  return carried;
}
