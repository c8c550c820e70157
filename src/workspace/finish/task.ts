import { Refused } from '../../approval/refusal.ts';
import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { committedBranch } from '../../gate/changes.ts';
import { runGate } from '../../gate/run.ts';
import { redSince, type Seal, withoutLifted, writeSeal } from '../../gate/seal.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import { diffTrees } from '../../git/diff.ts';
import { commitPaths } from '../../git/porcelain.ts';
import { openRepo } from '../../git/repo.ts';
import {
  completeTask,
  hasEndedForAll,
  openLedger,
  postponeDone,
  type Task,
  type TaskWork,
} from '../../ledger/ledger.ts';
import { say } from '../../terminal/output.ts';
import { type Assignment, looseRecord, recordMessage } from '../assignment.ts';
import { saveClosing } from '../closing.ts';
import { memberOf } from '../member.ts';
import type { NamedGate, Part } from './parts.ts';
import { type FinishOptions, finishCommand, refusal, type Sealed } from './ready.ts';

/** Marks the task as done on the evidence of the seals, unless it has ended already. */
export async function proveAssignment({ ledger, task, claim }: Assignment, work: TaskWork): Promise<Task> {
  if (task.status !== 'open') return task;
  const { task: done, notice } = await completeTask(ledger, { id: task.id, holder: claim.holder, ...work });
  if (notice) say([notice]);
  return done;
}

/** A docs repository takes the record at once, so its "done" waits here until the requests of `parts` are merged. */
export async function awaitMerge(task: Task, docs: NamedGate, parts: readonly Part[]): Promise<void> {
  if (task.status !== 'done' || (await hasEndedForAll(openLedger(docs.gate.project), task))) return;
  const code = parts.map(({ name, gate, seal }) => ({
    member: { ...memberOf(gate.project, name), base: seal.base },
    commit: seal.commit,
  }));
  saveClosing({ task, branch: parts[0]?.branch ?? '', docs: memberOf(docs.gate.project, docs.name), code });
  await postponeDone(task);
}

/** Commits the task's file, log and plan, and returns their paths. */
export async function commitRecord(assignment: Assignment): Promise<string[]> {
  const { ledger, task } = assignment;
  const paths = await looseRecord(assignment);
  if (paths.length === 0) return paths;
  await commitPaths(ledger.home.repo, paths, recordMessage(task)).catch((error) => {
    if (!(error instanceof Failure) || error.kind !== 'refused') throw error;
    const next: Next = `commit the record in ${ledger.home.repo.root}, then: kernel workspace finish --run`;
    throw refusal(`The commit of the record of ${task.id} was refused.`, next, error.details);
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
