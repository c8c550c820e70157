import { relative } from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { uncommittedUnder } from '../../git/folder-files.ts';
import { readClaims } from '../claims/board.ts';
import { changeClaims } from '../claims/exchange.ts';
import { refuseDiverged } from '../claims/freeze.ts';
import { callerOf, namedOrHeld, refuseFinished, requireOwn } from '../claims/holding.ts';
import { finishRecord } from '../files/finish-record.ts';
import type { Task } from '../files/item.ts';
import { logFolder } from '../files/log.ts';
import { isLocalTask, readItem, refuseLossyWrite } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import type { Work } from './prove.ts';

interface DoneRequest extends Work {
  /** Default: the task that the holder has claimed. */
  id?: string | undefined;
  holder?: string | undefined;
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
export async function completeTask(ledger: Ledger, { id, holder: named, ...work }: DoneRequest) {
  const holder = named ?? (await callerOf(ledger));
  let task = await namedOrHeld(ledger, id, holder);
  const claim = requireOwn(await readClaims(ledger), task.id, holder);
  const refuseChanged = () => {
    refuseFinished(task);
    refuseLossyWrite(task);
    refuseDiverged(ledger, task, claim);
  };
  refuseChanged();

  const { proveTask } = await import('./prove.ts');
  const { checks, evidence } = await proveTask(ledger, task, claim, work);

  const finished = await changeClaims(ledger, {
    isLocalOnly: isLocalTask(ledger, task),
    async decide(claims) {
      // The checks took a while, in which the file or the claim may have changed.
      task = await readItem(ledger, task.id, 'task');
      refuseChanged();
      return [{ ...requireOwn(claims, task.id, holder), state: 'finished', branch: ledger.project.repo.branch }];
    },
    finish: () => ({ task: finishRecord(task, holder, { evidence }) }),
  });
  return { ...finished, checks, files: await uncommittedRecord(ledger, task) };
}
