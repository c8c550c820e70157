import { changeClaims } from '../claims/exchange.ts';
import { callerOf, refuseFinished, refuseOthers } from '../claims/holding.ts';
import { finishRecord } from '../files/finish-record.ts';
import { isLocalTask, readItem, refuseLossyWrite } from '../files/shelf.ts';
import { checkedText } from '../input.ts';
import type { Ledger } from '../place.ts';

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
