import { remove } from '../../store/files.ts';
import { finishRecord } from '../files/finish-record.ts';
import { logFolder } from '../files/log.ts';
import { hasItem, isLocalTask, readItem } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { readClaims } from './board.ts';
import { changeClaims } from './exchange.ts';

/**
 * For clean-up: drops the claim on a task where `holder` has it, and changes no file of the worktree. A local task
 * that is still open is closed, or with `discard` deleted.
 */
export async function dropClaim(ledger: Ledger, id: string, holder: string, { discard = false } = {}) {
  const task = hasItem(ledger, id) ? await readItem(ledger, id, 'task').catch(() => undefined) : undefined;
  const local = task && isLocalTask(ledger, task) ? task : undefined;
  return changeClaims(ledger, {
    isLocalOnly: local !== undefined || (await readClaims(ledger)).get(id)?.holder !== holder,
    decide(claims) {
      const claim = claims.get(id);
      return claim?.holder === holder ? [{ ...claim, state: 'released' }] : [];
    },
    finish() {
      if (local && discard) for (const path of [local.path, logFolder(local)]) remove(path);
      else if (local?.status === 'open') finishRecord(local, holder, { reason: 'Its workspace was removed.' });
      return { id };
    },
  });
}
