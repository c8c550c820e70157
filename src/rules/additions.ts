import { name } from '../../package.json';
import { hasOpenGrant } from '../approval/overrides.ts';
import { Failure } from '../base/failure.ts';
import { globTest } from '../base/glob.ts';
import { shellQuote } from '../base/text.ts';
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
  /** Those that the change takes past the size limit. */
  oversized: SizedFile[];
  /** The paths of those that are not read, as many as fit on a command line. */
  skip: string[];
}

export const MEGABYTE = 2 ** 20;
const MOST_SKIPPED = 100;
const GIT_DIFF_LIMIT = 1023 * MEGABYTE;
/** What `install-hooks --husky` has a team commit must pass under any limit. */
const PACKED_KERNEL = `${name}-*.tgz`;

export function maxFileMB({ config }: Subject): number {
  return config.diff?.maxFileMB ?? 5;
}

async function newlyOversized(subject: Subject, files: readonly SizedFile[]): Promise<SizedFile[]> {
  const { repo, change, config } = subject;
  const limit = maxFileMB(subject) * MEGABYTE;
  const allowed = [PACKED_KERNEL, ...(config.diff?.allow?.['large-file'] ?? [])];
  let large = files.filter(({ path, size }) => size > limit && !globTest(allowed)(path));
  for (const base of change.bases) {
    if (large.length === 0) break;
    const moves = await readMoves(repo, base, change.tree);
    const earlier = large.map(({ path }) => `${base}:${moves.get(path) ?? path}`);
    const sizes = await readSizes(repo, earlier);
    large = large.filter((_, index) => (sizes[index] ?? 0) <= limit);
  }
  return large;
}

function unreadable({ path }: SizedFile): Failure {
  const cause = `${path} is too large for git to compare, so it cannot be searched for secrets.`;
  return new Failure(
    'refused',
    cause,
    `git lfs track ${shellQuote(path)} && git add --renormalize ${shellQuote(path)}`,
  );
}

async function read(subject: Subject): Promise<Additions> {
  const { repo, change, config } = subject;
  const regular = change.files.filter(isRegularFile);
  if (regular.length === 0) return { files: [], oversized: [], skip: [] };

  // The lines are read while the sizes are, on the bet that nothing is too large. A lost bet is called off.
  const keep = suspicion(config);
  const bet = new AbortController();
  const hopeful = changeAdditions(repo, change, { keep, signal: bet.signal });
  hopeful.catch(() => {});
  const oids = regular.map((file) => file.oid);
  const sizes = await readSizes(repo, oids);
  const sized = regular.map((file, index) => ({ ...file, size: sizes[index] ?? 0 }));
  const oversized = await newlyOversized(subject, sized);
  // An oversized file is refused whatever it holds, so it is read only where a person may be letting it through.
  const skip =
    oversized.length > 0 && hasOpenGrant(repo) ? [] : oversized.slice(0, MOST_SKIPPED).map(({ path }) => path);
  const giant = sized.find(({ path, size }) => size > GIT_DIFF_LIMIT && !skip.includes(path));
  if (giant || skip.length > 0) bet.abort();
  if (giant) throw unreadable(giant);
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
