import { isAgent } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import { reposOf } from '../../project/repo-globs.ts';
import type { Task } from '../files/item.ts';
import { readLog, type Terms } from '../files/log.ts';
import type { Ledger } from '../place.ts';

export const termsOf = ({ criteria, verify, scope }: Terms): Terms => ({ criteria, verify, scope });

/** What the task was held to when it was last released, or when a person eased it since. */
export async function lastTerms(task: Task): Promise<Terms | undefined> {
  return (await readLog(task)).entries.findLast(({ terms }) => terms)?.terms;
}

/** The terms that the task no longer has. A glob counts only where a whole repository went with it. */
export function lostTerms({ home }: Ledger, task: Task, terms: Terms): Terms {
  const kept = reposOf(home, task.scope);
  return {
    criteria: terms.criteria.filter((one) => !task.criteria.includes(one)),
    verify: terms.verify.filter((one) => !task.verify.includes(one)),
    scope: terms.scope.filter((glob) => reposOf(home, [glob]).some((repo) => !kept.includes(repo))),
  };
}

/** `amend` refuses an agent the same, and neither an edit of the file nor an `expired` claim is a way around it. */
export async function refuseEditedAway(ledger: Ledger, task: Task, expired: Terms | undefined): Promise<void> {
  const terms = isAgent() && (expired ?? (await lastTerms(task)));
  if (!terms) return;
  const flags = Object.entries(lostTerms(ledger, task, terms)).flatMap(([list, lost]) =>
    lost.map((entry) => `--add-${list} ${shellQuote(entry)}`),
  );
  if (flags.length === 0) return;
  const cause = `${task.id} asks for less than when it was last claimed, and only a person can drop that.`;
  throw new Failure('diverged', cause, `kernel amend ${task.id} ${flags.join(' ')}`);
}
