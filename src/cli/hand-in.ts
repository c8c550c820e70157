import type { Next } from '../base/next.ts';
import { publishRecords } from '../docs/docs.ts';
import { type Ledger, readItem, uncommittedRecord } from '../ledger/ledger.ts';
import { warn } from '../terminal/output.ts';
import { shareStep } from './share-step.ts';

/**
 * Takes a task that was released or closed to the team, and returns the steps left. A docs repository gets it at once,
 * since a workspace's branch there may never be finished. A local task has nothing to share.
 */
export async function handInTask(ledger: Ledger, id: string): Promise<Next[]> {
  const { docsHome } = ledger.project;
  const task = await readItem(ledger, id, 'task');
  const paths = await uncommittedRecord(ledger, task);
  if (paths.length === 0) return [];
  // "Done" must not reach the team ahead of the work.
  if (docsHome?.shape !== 'satellite' || task.status === 'done') return [await shareStep(ledger.project, paths, id)];
  const { state, details } = await publishRecords(docsHome, paths);
  if (state === 'pushed' || state === 'no-remote') return [];
  warn(`The task is committed in ${docsHome.path}, but not pushed (${state}).`, ...details);
  return ['kernel session close'];
}
