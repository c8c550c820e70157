import { confirm, isPersonPresent } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import type { CommandLine } from '../../base/next.ts';
import { appendLog } from '../files/log.ts';
import { matchingIds, readItem } from '../files/shelf.ts';
import { checkedText } from '../input.ts';
import type { Ledger } from '../place.ts';
import { type Claim, isExpired, readClaims } from './board.ts';
import { changeClaims } from './exchange.ts';
import { divergence } from './freeze.ts';
import { callerOf, describeClaim, heldBy, holdsNothing, refuseOthers } from './holding.ts';
import { termsOf } from './terms.ts';

/** The claim's task may be on another branch, so claims are searched before files. */
async function namedClaim(ledger: Ledger, typed: string | undefined, holder: string) {
  const claims = await readClaims(ledger);
  const [first, second] = typed === undefined ? [heldBy(claims, holder)?.task] : matchingIds(typed, claims.keys());
  if (first && !second) return { id: first, known: claims.get(first) };
  if (typed === undefined) throw holdsNothing(holder);
  const { id } = await readItem(ledger, typed, 'task');
  return { id, known: claims.get(id) };
}

/** Hands a task back. Anybody can release an expired claim; one that somebody else still holds takes a person. */
export async function releaseTask(ledger: Ledger, why: string, typed?: string) {
  const [reason, holder] = [checkedText('reason', why), await callerOf(ledger)];
  const { id, known } = await namedClaim(ledger, typed, holder);
  let taken: Claim | undefined;
  if (known && known.holder !== holder && !isExpired(known) && isPersonPresent()) {
    const command: CommandLine = `kernel release ${id} --reason "<why>"`;
    await confirm(ledger.home.repo, command, `Release ${id}?`, [`It is ${describeClaim(known)}.`]);
    taken = known;
  }
  // A damaged file must not tie its holder to the task.
  const task = await readItem(ledger, id, 'task').catch(() => undefined);
  let released: Claim;
  return changeClaims(ledger, {
    isLocalOnly: known?.isPrivate,
    decide(claims) {
      const claim = claims.get(id);
      if (!claim) throw new Failure('unavailable', `Nobody holds ${id}.`, 'kernel context');
      refuseOthers(claim, taken?.holder ?? holder);
      released = claim;
      return [{ ...claim, holder, state: 'released' }];
    },
    finish() {
      const from = released.holder === holder ? undefined : `It was ${describeClaim(released)}.`;
      const text = [reason, from, task && divergence(ledger, task, released)].filter(Boolean).join('\n');
      const branch = released.branch === ledger.project.trunk.branch ? undefined : released.branch;
      const terms = termsOf(released);
      return { id, branch, entry: task && appendLog(task, { kind: 'released', by: holder, text, branch, terms }) };
    },
  });
}
