import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { workingFiles } from '../../git/disk.ts';
import { fetchRatifications } from '../decisions/ratification.ts';
import { readDecisions } from '../decisions/standing.ts';
import type { Item } from '../files/item.ts';
import { readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { deadGlobs, holdsIn } from '../scope.ts';

/** The globs of each item that match no file. An item of a repository that is not cloned here is not judged. */
export async function deadScopes({ project, home }: Ledger, items: readonly Item[]) {
  const others = home.repos.filter(({ name }) => name !== home.name && items.some((item) => holdsIn(item, name)));
  const own = home.repos.length > 0 && home.name === undefined ? [] : [{ name: home.name, path: project.repo.root }];
  const repos = await Promise.all(
    [...own, ...others].map(async ({ name, path }) => ({
      name,
      files: existsSync(join(path, '.git')) ? await workingFiles({ root: path }) : undefined,
    })),
  );
  return items.flatMap((item) => {
    const globs = repos
      .filter(({ name }) => holdsIn(item, name))
      .reduce((left, { files }) => (files ? deadGlobs(left, files) : []), item.scope);
    return globs.map((glob) => ({ id: item.id, title: item.title, glob }));
  });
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
