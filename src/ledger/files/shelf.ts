import { readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { errorCode, Failure } from '../../base/failure.ts';
import { type Next, retryAfter } from '../../base/next.ts';
import { isInside } from '../../base/paths.ts';
import { listSome, shellQuote } from '../../base/text.ts';
import { listFolder, writeAtomic } from '../../store/files.ts';
import type { Ledger } from '../place.ts';
import {
  type Adr,
  formatItem,
  ID,
  type Item,
  type ItemType,
  isItem,
  type Problem,
  parseItem,
  type Task,
  typeOfId,
} from './item.ts';

export const FOLDERS = { task: 'tasks', adr: 'decisions' } as const;
// Node copies an encoding that is given as a string, for each file.
const AS_TEXT = { encoding: 'utf8' } as const;
const LONGEST_FILE = 2 ** 20;

type ItemOf<Type extends ItemType> = Type extends 'task' ? Task : Adr;

export interface Shelf<Kind extends Item> {
  items: Kind[];
  /** The files that could not be read, and the flaws of the others. */
  problems: Problem[];
}

const idOfFile = (path: string) => path.slice(path.lastIndexOf(sep) + 1, -'.md'.length).toLowerCase();

function filesOf({ home, localPath }: Ledger, type: ItemType): string[] {
  return (type === 'task' ? [home.path, localPath] : [home.path]).flatMap((root) => {
    const folder = join(root, FOLDERS[type]);
    return listFolder(folder)
      .filter((name) => /\.md$/i.test(name) && !/^(?:readme|index)\.md$/i.test(name))
      .map((name) => folder + sep + name);
  });
}

/** A project may keep decision records of its own beside kernel's. */
function isForeignDecision(path: string, source: string): boolean {
  return !ID.test(idOfFile(path)) && !/^id: *["']?adr-[0-9a-f]{12}\b/im.test(source);
}

function readFile(type: ItemType, path: string): ReturnType<typeof parseItem> | undefined {
  let source: string;
  try {
    source = readFileSync(path, AS_TEXT);
  } catch (error) {
    return { kind: 'parsing', path, message: `It cannot be read (${errorCode(error)}).` };
  }
  if (type === 'adr' && isForeignDecision(path, source)) return undefined;
  if (source.length > LONGEST_FILE) return { kind: 'parsing', path, message: 'It is larger than 1 MB.' };
  return parseItem(type, path, source);
}

function underOwnName(read: Item | Problem): Item | Problem {
  if (!isItem(read) || (read.id === idOfFile(read.path) && ID.test(read.id))) return read;
  return { kind: 'parsing', path: read.path, message: `Its id, ${read.id}, is not valid or is not the file's name.` };
}

/** Every item of a type, oldest first. A damaged file is one problem, and hides no other file. */
export async function readShelf<Type extends ItemType>(ledger: Ledger, type: Type): Promise<Shelf<ItemOf<Type>>> {
  const [items, problems]: [Item[], Problem[]] = [[], []];
  for (const path of filesOf(ledger, type)) {
    const reading = readFile(type, path);
    if (!reading) continue;
    const read = underOwnName(reading instanceof Promise ? await reading : reading);
    if (isItem(read)) items.push(read);
    else problems.push(read);
  }
  items.sort(({ created: one = '' }, { created: other = '' }) => (one < other ? -1 : Number(one > other)));
  for (const { flaws } of items) problems.push(...flaws);
  return { items: items as ItemOf<Type>[], problems };
}

/** The ids that start with what was typed, with or without `task-` or `adr-`. */
export function matchingIds(typed: string, ids: Iterable<string>): string[] {
  const start = typed.trim().toLowerCase();
  const starts = start ? [start, `task-${start}`, `adr-${start}`] : [];
  return [...ids].filter((id) => starts.some((one) => id.startsWith(one)));
}

function locate(ledger: Ledger, typed: string, wanted: ItemType | undefined): { id: string; path: string } {
  const types = wanted ? [wanted] : (['task', 'adr'] as const);
  const paths = types.flatMap((type) => filesOf(ledger, type));
  const all = paths.map(idOfFile);
  const ids = [...new Set(matchingIds(typed, all))].filter((id) => ID.test(id));
  const [id = ''] = ids;
  const path = paths[all.indexOf(id)];
  if (path && ids.length === 1) return { id, path };
  const noun = wanted === 'adr' ? 'decision' : (wanted ?? 'task or decision');
  const cause = path ? `"${typed}" fits several ids: ${listSome(ids, 5)}.` : `There is no ${noun} "${typed}" here.`;
  const find: Next = wanted ? `kernel find --type ${wanted}` : 'kernel find';
  // A pull of the code brings nothing from a docs repository.
  const mayBeBehind = !path && ledger.project.docsHome?.shape === 'satellite';
  throw new Failure('usage', cause, find, mayBeBehind ? ["To get the team's latest: kernel docs sync"] : []);
}

function damagedFile({ path, message }: Problem): Failure {
  return new Failure('findings', `${path}: ${message}`, retryAfter(`mend ${path}`), [
    `To undo a hand edit of a committed file: git restore ${shellQuote(path)}`,
  ]);
}

/** The item with this id or unique prefix. It opens no other file. */
export async function readItem<Type extends ItemType>(ledger: Ledger, typed: string, type?: Type) {
  const { id, path } = locate(ledger, typed, type);
  const read = underOwnName((await readFile(typeOfId(id), path)) ?? { kind: 'parsing', path, message: 'It is gone.' });
  if (!isItem(read)) throw damagedFile(read);
  return read as ItemOf<Type>;
}

export function hasItem(ledger: Ledger, id: string): boolean {
  return filesOf(ledger, typeOfId(id)).some((path) => idOfFile(path) === id);
}

export function refuseLossyWrite({ flaws }: Item): void {
  const loss = flaws.find(({ kind }) => kind === 'round-trip');
  if (loss) throw damagedFile(loss);
}

export function writeItem<Kind extends Item>(item: Kind): Kind {
  refuseLossyWrite(item);
  writeAtomic(item.path, formatItem(item));
  return item;
}

/** Whether a task is kept under the git common dir, where no commit carries it. */
export function isLocalTask({ localPath }: Ledger, { path }: Pick<Task, 'path'>): boolean {
  return isInside(path, localPath);
}
