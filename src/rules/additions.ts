import { globTest } from '../base/glob.ts';
import { type Addition, changeAdditions } from '../git/added-lines.ts';
import { type ChangedFile, isRegularFile } from '../git/diff.ts';
import { readMoves } from '../git/patch.ts';
import { readSizes } from '../git/sizes.ts';
import { suspicion } from './diff/suspicion.ts';
import type { Subject } from './subject.ts';

export type SizedFile = ChangedFile & { size: number };
export type AddedFile = SizedFile & Addition;

export interface Additions {
  files: AddedFile[];
  /** Files that the change takes past the size limit. Their lines are not read. */
  oversized: SizedFile[];
  /** The paths of those, as many as fit on a command line. */
  skip: string[];
}

export const MEGABYTE = 2 ** 20;
const MOST_SKIPPED = 100;

export function maxFileMB({ config }: Subject): number {
  return config.diff?.maxFileMB ?? 5;
}

async function newlyOversized(subject: Subject, files: readonly SizedFile[]): Promise<SizedFile[]> {
  const { repo, change, config } = subject;
  const limit = maxFileMB(subject) * MEGABYTE;
  const isAllowed = globTest(config.diff?.allow?.['large-file'] ?? []);
  let large = files.filter(({ path, size }) => size > limit && !isAllowed(path));
  for (const base of change.bases) {
    if (large.length === 0) break;
    const moves = await readMoves(repo, base, change.tree);
    const earlier = large.map(({ path }) => `${base}:${moves.get(path) ?? path}`);
    const sizes = await readSizes(repo, earlier);
    large = large.filter((_, index) => (sizes[index] ?? 0) <= limit);
  }
  return large;
}

async function read(subject: Subject): Promise<Additions> {
  const { repo, change, config } = subject;
  const regular = change.files.filter(isRegularFile);
  if (regular.length === 0) return { files: [], oversized: [], skip: [] };

  // The lines are read while the sizes are, on the bet that nothing is oversized. A lost bet is called off.
  const keep = suspicion(config);
  const bet = new AbortController();
  const hopeful = changeAdditions(repo, change, { keep, signal: bet.signal });
  hopeful.catch(() => {});
  const oids = regular.map((file) => file.oid);
  const sizes = await readSizes(repo, oids);
  const sized = regular.map((file, index) => ({ ...file, size: sizes[index] ?? 0 }));
  const oversized = await newlyOversized(subject, sized);
  const skip = oversized.slice(0, MOST_SKIPPED).map((file) => file.path);
  if (skip.length > 0) bet.abort();
  const additions = await (skip.length > 0 ? changeAdditions(repo, change, { keep, skip }) : hopeful);

  const byPath = new Map(sized.map((file) => [file.path, file]));
  const files = additions.flatMap((addition) => {
    const file = byPath.get(addition.path);
    return file ? { ...file, ...addition } : [];
  });
  return { files, oversized, skip };
}

const known = new WeakMap<Subject['change'], { config: Subject['config']; additions: Promise<Additions> }>();

/** What the change adds to each regular file. It is read once, however many checks ask. */
export function readAdditions(subject: Subject): Promise<Additions> {
  const earlier = known.get(subject.change);
  const entry = earlier?.config === subject.config ? earlier : { config: subject.config, additions: read(subject) };
  known.set(subject.change, entry);
  return entry.additions;
}
