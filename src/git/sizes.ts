import { type GitPlace, git } from './run.ts';

/** The size in bytes of each object, named by id or as `REV:path`, without reading it. One that is missing has 0. */
export async function readSizes(place: GitPlace, names: readonly string[]): Promise<number[]> {
  if (names.length === 0) return [];
  const output = await git(place, ['cat-file', '--batch-check=%(objectsize)', '-z', '--buffer'], {
    input: `${names.join('\0')}\0`,
  });
  let offset = 0;
  return names.map((name) => {
    // The answer for a missing object repeats its name, which may hold a newline.
    const missing = `${name} missing`;
    const isMissing = output.startsWith(missing, offset);
    const start = offset;
    offset = isMissing ? start + missing.length + 1 : output.indexOf('\n', start) + 1 || output.length;
    return isMissing ? 0 : Number(output.slice(start, offset));
  });
}
