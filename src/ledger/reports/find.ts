import { resolve } from 'node:path';
import { isFolder } from '../../base/paths.ts';
import { splitGlob } from '../../project/repo-globs.ts';
import { fromRoot, rootOf } from '../../project/typed-scope.ts';
import { readClaims } from '../claims/board.ts';
import { type Decision, readDecisions } from '../decisions/standing.ts';
import type { ItemType, Task } from '../files/item.ts';
import { readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { holdsHere, mayOverlap, reaches } from '../scope.ts';
import { stateFinder } from '../tasks/state.ts';

export interface Search {
  query?: string | undefined;
  statuses?: readonly string[] | undefined;
  type?: ItemType | undefined;
  /** A file, a folder or a glob, as typed in the working directory. It need not exist yet. */
  scope?: string | undefined;
}

export interface Found {
  id: string;
  type: ItemType;
  /** For an open task: claimed, blocked or finished (on another branch), where it is one of these. */
  status: string;
  title: string;
  scope: string[];
  path: string;
  holder: string | undefined;
}

const NOTHING = { items: [], problems: [] };

/** Letter case and accents do not count. */
const folded = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

function textOf(item: Task | Decision): string {
  const own = item.type === 'task' ? item.criteria.join('\n') : item.constraint;
  return folded(`${item.id}\n${item.title}\n${own}\n${item.scope.join('\n')}\n${item.body}`);
}

function scopeTest({ project, home }: Ledger, typed: string): (scope: readonly string[]) => boolean {
  const { repo, glob } = splitGlob(home, typed);
  const root = rootOf(project, repo);
  const path = fromRoot(root, glob, repo ? root : '.');
  const target = { path, isFolder: typed.endsWith('/') || isFolder(resolve(root, path)) };
  const test = (globs: readonly string[]) => (/[*?{]/.test(path) ? mayOverlap(globs, [path]) : reaches(globs, target));
  const seenFrom = { ...home, name: repo ?? home.name };
  return (scope) => holdsHere(seenFrom, scope, test);
}

/** The items that hold every word of the query, oldest first. */
export async function findItems(ledger: Ledger, { query = '', statuses, type, scope }: Search) {
  const [claims, decisions, tasks] = await Promise.all([
    readClaims(ledger),
    type === 'task' ? NOTHING : readDecisions(ledger),
    type === 'adr' ? NOTHING : readShelf(ledger, 'task'),
  ]);
  const stateOf = stateFinder(tasks.items, claims);
  const words = folded(query).split(/\s+/).filter(Boolean);
  const isInScope = scope === undefined ? undefined : scopeTest(ledger, scope);
  const items: Found[] = [];
  for (const item of [...decisions.items, ...tasks.items]) {
    const status = item.type === 'task' ? stateOf(item) : item.standing;
    const isOpen = item.status === 'open';
    if (statuses && !statuses.includes(status) && !(isOpen && statuses.includes('open'))) continue;
    if (isInScope && !isInScope(item.scope)) continue;
    const text = words.length > 0 ? textOf(item) : '';
    if (!words.every((word) => text.includes(word))) continue;
    const { id, title, path } = item;
    const holder = status === 'claimed' || status === 'finished' ? claims.get(id)?.holder : undefined;
    items.push({ id, type: item.type, status, title, scope: item.scope, path, holder });
  }
  return { items, problems: [...decisions.problems, ...tasks.problems] };
}
