import { PathIndex } from '../../base/path-index.ts';
import { isCheckout } from '../../base/paths.ts';
import { workingFiles } from '../../git/disk.ts';
import { isDeadGlob, reposOf } from '../../project/repo-globs.ts';
import { rootOf } from '../../project/typed-scope.ts';
import { fetchRatifications } from '../decisions/ratification.ts';
import { readDecisions } from '../decisions/standing.ts';
import type { Item } from '../files/item.ts';
import { readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';

/** The globs of each item that match no file. A repository that is not cloned here is not judged. */
export async function deadScopes({ project, home }: Ledger, items: readonly Item[]) {
  const indexes = new Map<string | undefined, PathIndex>();
  for (const name of reposOf(
    home,
    items.flatMap(({ scope }) => scope),
  )) {
    const root = rootOf(project, name);
    if (name === home.name || isCheckout(root)) indexes.set(name, new PathIndex(await workingFiles({ root })));
  }
  return items.flatMap(({ id, title, scope }) =>
    scope.filter((glob) => isDeadGlob(home, glob, indexes)).map((glob) => ({ id, title, glob })),
  );
}

/** What waits for a person: proposals, scopes that match no file, and tasks that nobody can claim. */
export async function reviewLedger(ledger: Ledger) {
  await fetchRatifications(ledger);
  const [decisions, tasks] = await Promise.all([readDecisions(ledger), readShelf(ledger, 'task')]);
  const open = tasks.items.filter(({ status }) => status === 'open');
  const living = decisions.items.filter(({ standing }) => standing === 'proposed' || standing === 'accepted');
  return {
    queue: living
      .filter(({ standing }) => standing === 'proposed')
      .map(({ id, title, constraint, scope, path }) => ({ id, title, constraint, scope, path })),
    deadScopes: await deadScopes(ledger, [...living, ...open]),
    withoutCriteria: open.filter(({ criteria }) => criteria.length === 0).map(({ id, title }) => ({ id, title })),
    problems: [...decisions.problems, ...tasks.problems],
  };
}
