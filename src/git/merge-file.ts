import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type GitPlace, gitBytes, tryGit } from './run.ts';

/** A blob as a checkout would write it, with its line endings and filters applied. */
export function checkedOutBytes(place: GitPlace, oid: string, path: string): Promise<Buffer> {
  return gitBytes(place, ['cat-file', '--filters', `--path=${path}`, oid]);
}

/** Both sides' edits together, or undefined where they overlap or the content is binary. */
export async function mergeBytes(place: GitPlace, folder: string, sides: Record<'ours' | 'base' | 'theirs', Buffer>) {
  const paths = (['ours', 'base', 'theirs'] as const).map((side) => {
    writeFileSync(join(folder, side), sides[side]);
    return join(folder, side);
  });
  const { status, stdout } = await tryGit(place, ['merge-file', '--stdout', '--quiet', ...paths]);
  return status === 0 ? stdout : undefined;
}
