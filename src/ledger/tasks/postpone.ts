import { Failure } from '../../base/failure.ts';
import { fingerprint } from '../../base/hash.ts';
import { fetchedRef } from '../../git/remotes.ts';
import { remove } from '../../store/files.ts';
import { finishedOn } from '../files/elsewhere.ts';
import { finishRecord } from '../files/finish-record.ts';
import type { Task } from '../files/item.ts';
import { readLog } from '../files/log.ts';
import { readItem, writeItem } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { uncommittedRecord } from './done.ts';

/** Whether the default branch, as last fetched, says that the task has ended. */
export async function hasEndedForAll(ledger: Ledger, { id }: Task): Promise<boolean> {
  return (await finishedOn(ledger, [fetchedRef(ledger.home.trunk)], [id])).length > 0;
}

/** Takes back a `done` that the team has not seen yet. The claim stays finished, so nobody else starts on the task. */
export async function postponeDone(task: Task): Promise<void> {
  writeItem({ ...task, status: 'open', finished: undefined, finishedBy: undefined, evidence: [], digest: undefined });
  const entry = (await readLog(task)).entries.findLast(({ kind }) => kind === 'done');
  if (entry) remove(entry.path);
}

/** Writes the `done` that was postponed, and returns the files to commit: none where the task has ended already. */
export async function recordDone(ledger: Ledger, { id, criteria, verify, finishedBy = '', evidence }: Task) {
  const task = await readItem(ledger, id, 'task');
  if (task.status !== 'open') return [];
  if (fingerprint([task.criteria, task.verify]) !== fingerprint([criteria, verify])) {
    const cause = `The criteria or verifiers of ${id} changed after its work was finished.`;
    throw new Failure('diverged', cause, `kernel release ${id} --reason "<why>"`);
  }
  return uncommittedRecord(ledger, finishRecord(task, finishedBy, { evidence }));
}
