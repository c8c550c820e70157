import type { Repo } from '../git/repo.ts';
import type { Task } from '../ledger/ledger.ts';
import { repoState } from '../store/state.ts';
import type { Member, Workspace } from './record.ts';

/** A finished task whose record lies in a docs repository, and is to say "done" once the code is merged. */
export interface Closing {
  /** As it will then read. */
  task: Task;
  branch: string;
  docs: Member;
  /** Each repository in which the branch changes something, with the commit that was sealed. */
  code: { member: Member; commit: string }[];
}

/** hooks/shim.sh looks into this folder too. */
const GROUP = 'closings';

export function saveClosing(closing: Closing): void {
  for (const { member } of closing.code) repoState(member).write(`${GROUP}/${closing.task.id}`, closing);
}

export function forgetClosing({ task, code }: Closing): void {
  for (const { member } of code) repoState(member).delete(`${GROUP}/${task.id}`);
}

/** A copy of a repository has the original's records, and must not act on them. */
export function closingsOf(repos: readonly Pick<Repo, 'commonDir'>[]): Closing[] {
  const found = repos.flatMap((repo) =>
    repoState(repo)
      .readAll<Closing>(GROUP)
      .filter(({ code }) => code.some(({ member }) => member.commonDir === repo.commonDir)),
  );
  return [...new Map(found.map((closing) => [closing.task.id, closing])).values()];
}

export function closingOf({ members, task }: Workspace): Closing | undefined {
  return closingsOf(members).find((closing) => closing.task.id === task);
}
