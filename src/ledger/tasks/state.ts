import { type Claims, isExpired } from '../claims/board.ts';
import type { Task } from '../files/item.ts';

/** An open task is also one of the last three, or ready. `finished`: on a branch that is not merged into this one. */
type TaskState = Task['status'] | 'claimed' | 'blocked' | 'finished';

export function stateFinder(tasks: readonly Task[], claims: Claims): (task: Task) => TaskState {
  const ended = new Set(tasks.filter(({ status }) => status !== 'open').map(({ id }) => id));
  return ({ id, status, blockedBy }) => {
    if (status !== 'open') return status;
    const claim = claims.get(id);
    if (claim && !isExpired(claim)) return claim.state === 'held' ? 'claimed' : 'finished';
    return blockedBy.every((blocker) => ended.has(blocker)) ? 'open' : 'blocked';
  };
}
