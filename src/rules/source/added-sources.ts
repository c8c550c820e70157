import { globTest, type PathTest } from '../../base/glob.ts';
import { decode } from '../../base/text.ts';
import { type GitObject, readObjects } from '../../git/objects.ts';
import { type AddedFile, MEGABYTE, readAdditions } from '../additions.ts';
import type { Subject } from '../subject.ts';

export interface Source {
  path: string;
  text: string;
}

export type AddedSource = AddedFile & Source;

const BATCH_BYTES = 8 * MEGABYTE;
// Git's own test: a zero byte this early makes a file binary.
const BINARY_PROBE = 8000;

export function textOf(blob: GitObject | undefined): string {
  return blob ? decode(blob.content) : '';
}

function inBatches(files: readonly AddedFile[]): AddedFile[][] {
  const batches: AddedFile[][] = [];
  let room = 0;
  for (const file of files) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES;
    }
    batches.at(-1)?.push(file);
    room -= file.size;
  }
  return batches;
}

/**
 * The text files that a rule's globs match and that gained lines, a few megabytes at a time. With `arrivalsAreNew`,
 * a file that is moved in from outside the globs counts as added whole.
 */
export async function* addedSources(
  subject: Subject,
  globs: readonly string[] | undefined,
  isReadable: PathTest,
  { arrivalsAreNew = false } = {},
) {
  const isMatched = globs ? globTest(globs) : () => true;
  const isWanted = ({ path }: { path: string }) => isReadable(path) && isMatched(path);
  if (!subject.change.files.some(isWanted)) return;
  const hasArrived = (file: AddedFile) => arrivalsAreNew && !file.origins.some((origin) => origin && isMatched(origin));
  const files = (await readAdditions(subject)).files.map(
    (file): AddedFile => (hasArrived(file) ? { ...file, added: [[1, Number.POSITIVE_INFINITY]], origins: [] } : file),
  );
  for (const batch of inBatches(files.filter((file) => file.added.length > 0 && isWanted(file)))) {
    const oids = batch.map((file) => file.oid);
    const blobs = await readObjects(subject.repo, oids);
    yield batch.flatMap((file, index): AddedSource[] => {
      const isBinary = blobs[index]?.content.subarray(0, BINARY_PROBE).includes(0);
      return isBinary ? [] : [{ ...file, text: textOf(blobs[index]) }];
    });
  }
}

/** For each file, what it was on every side of the change that had it. */
export async function earlierVersions({ repo, change }: Subject, files: readonly AddedFile[]): Promise<Source[][]> {
  const versions = files.map(({ origins }) =>
    origins.flatMap((path, side) => (path === undefined ? [] : { path, name: `${change.bases[side]}:${path}` })),
  );
  const names = versions.flat().map(({ name }) => name);
  const blobs = (await readObjects(repo, names)).reverse();
  return versions.map((sides) => sides.map(({ path }) => ({ path, text: textOf(blobs.pop()) })));
}
