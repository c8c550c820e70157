import { changeClaims } from '../claims/exchange.ts';
import { callerOf, refuseFinished, refuseOthers } from '../claims/holding.ts';
import { digestOf, type Task } from '../files/item.ts';
import { appendLog } from '../files/log.ts';
import { isLocalTask, readItem, refuseLossyWrite, writeItem } from '../files/shelf.ts';
import { checkedText } from '../input.ts';
import type { Ledger } from '../place.ts';

/** Writes a task as done, with its evidence, or as closed, with the reason. */
export function finishRecord(task: Task, by: string, outcome: { evidence: string[] } | { reason: string }): Task {
  const { evidence = [], reason }: Partial<Task> = outcome;
  const status = reason === undefined ? 'done' : 'closed';
  const finished: Task = { ...task, status, finished: new Date().toISOString(), finishedBy: by, evidence, reason };
  const written = writeItem({ ...finished, digest: digestOf(finished) });
  appendLog(task, { kind: status, by, text: reason ?? "The evidence is in the task's file." });
  return written;
}

/** Ends a task that will not be done. */
export async function closeTask(ledger: Ledger, typed: string, why: string) {
  const [reason, holder] = [checkedText('reason', why), await callerOf(ledger)];
  let task = await readItem(ledger, typed, 'task');
  return changeClaims(ledger, {
    isLocalOnly: isLocalTask(ledger, task),
    async decide(claims) {
      task = await readItem(ledger, task.id, 'task');
      refuseFinished(task);
      refuseLossyWrite(task);
      const claim = claims.get(task.id);
      refuseOthers(claim, holder);
      return claim ? [{ ...claim, state: 'finished', holder, branch: ledger.project.repo.branch }] : [];
    },
    finish: () => ({ task: finishRecord(task, holder, { reason }) }),
  });
}
