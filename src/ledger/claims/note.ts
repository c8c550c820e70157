import { Failure } from '../../base/failure.ts';
import { appendLog } from '../files/log.ts';
import { isLocalTask } from '../files/shelf.ts';
import { checkedText } from '../input.ts';
import type { Ledger } from '../place.ts';
import { readClaims } from './board.ts';
import { changeClaims } from './exchange.ts';
import { callerOf, namedOrHeld, renewed, requireOwn } from './holding.ts';

/** Adds a note to the named task, or else to the caller's. Where the caller holds that task, it renews the claim. */
export async function logNote(ledger: Ledger, note: string, typed?: string) {
  const [text, holder] = [checkedText('note', note), await callerOf(ledger)];
  const task = await namedOrHeld(ledger, typed, holder);
  // The note comes first, so that it is kept whatever became of the claim.
  const entry = appendLog(task, { kind: 'note', by: holder, text });
  const known = (await readClaims(ledger)).get(task.id);
  if (known?.holder !== holder || known.state !== 'held') return { task, entry, claim: undefined, notice: undefined };
  let claim = renewed(known, ledger);
  return changeClaims(ledger, {
    isLocalOnly: isLocalTask(ledger, task),
    decide(claims) {
      claim = renewed(requireOwn(claims, task.id, holder), ledger);
      return [claim];
    },
    finish: () => ({ task, entry, claim }),
  }).catch((error) => {
    if (error instanceof Failure) error.details.unshift(`Your note is kept in ${entry.path}.`);
    throw error;
  });
}
