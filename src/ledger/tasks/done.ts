import { relative } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { withSlashes } from '../../base/paths.ts';
import type { Gate } from '../../gate/gate.ts';
import type { Seal } from '../../gate/seal.ts';
import { uncommittedUnder } from '../../git/folder-files.ts';
import { readClaims } from '../claims/board.ts';
import { changeClaims } from '../claims/exchange.ts';
import { refuseDiverged } from '../claims/freeze.ts';
import { callerOf, namedOrHeld, refuseFinished, requireOwn } from '../claims/holding.ts';
import type { Task } from '../files/item.ts';
import { logFolder } from '../files/log.ts';
import { isLocalTask, readItem, refuseLossyWrite } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { finishRecord } from './close.ts';
import type { Proof } from './prove.ts';

export interface DoneRequest {
  /** Default: the task that the holder has claimed. */
  id?: string | undefined;
  holder?: string | undefined;
  /** The gate of each code repository that the work spans. */
  gates: readonly Gate[];
  /** Seals of those gates. They prove a task that has no verifier of its own, so nothing runs again. */
  seals?: readonly Seal[] | undefined;
}

/** A task's file and log entries that are not committed yet, from the root of `ledger.home.repo`. */
export async function uncommittedRecord(ledger: Ledger, task: Task): Promise<string[]> {
  if (isLocalTask(ledger, task)) return [];
  const { repo } = ledger.home;
  return uncommittedUnder(
    repo,
    [task.path, logFolder(task)].map((path) => withSlashes(relative(repo.root, path))),
  );
}

/** Marks the holder's task as done, on the evidence of real runs. `files` are those to commit in `ledger.home.repo`. */
export async function completeTask(ledger: Ledger, { id, holder: named, gates, seals }: DoneRequest) {
  const holder = named ?? (await callerOf(ledger));
  let task = await namedOrHeld(ledger, id, holder);
  const claim = requireOwn(await readClaims(ledger), task.id, holder);
  const verifying = gates.filter(({ project }) => task.verify.length === 0 || project.docsHome?.name === claim.repo);
  const [first] = verifying;
  if (!first) {
    const cause = `The verifiers of ${task.id} are checks of ${claim.repo}.`;
    throw new Failure('usage', cause, `kernel -C <the folder of ${claim.repo}> done`);
  }
  const refuseChanged = () => {
    refuseFinished(task);
    refuseLossyWrite(task);
    refuseDiverged({ ...ledger, project: first.project }, task, claim);
  };
  refuseChanged();

  const { prove, sealProof } = await import('./prove.ts');
  const proofs: Proof[] = task.verify.length === 0 && seals ? seals.map(sealProof) : [];
  if (proofs.length === 0) for (const gate of verifying) proofs.push(await prove(gate, task, claim));

  const finished = await changeClaims(ledger, {
    isLocalOnly: isLocalTask(ledger, task),
    async decide(claims) {
      // The checks took a while, in which the file or the claim may have changed.
      task = await readItem(ledger, task.id, 'task');
      refuseChanged();
      return [{ ...requireOwn(claims, task.id, holder), state: 'finished', branch: ledger.project.repo.branch }];
    },
    finish: () => ({ task: finishRecord(task, holder, { evidence: proofs.flatMap(({ evidence }) => evidence) }) }),
  });
  return { ...finished, checks: proofs.flatMap(({ checks }) => checks), files: await uncommittedRecord(ledger, task) };
}
