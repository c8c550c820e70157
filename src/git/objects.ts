import { askGit, type GitPlace, gitBytes } from './run.ts';

export interface GitObject {
  oid: string;
  type: string;
  content: Buffer;
}

/** Reads many objects, named by id or as `REV:path`, with one process. One that does not exist is undefined. */
export async function readObjects(place: GitPlace, names: readonly string[]): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  const output = await gitBytes(place, ['cat-file', '--batch', '-z'], { input: `${names.join('\0')}\0` });
  let offset = 0;
  return names.map((name) => {
    const missing = Buffer.from(`${name} missing\n`);
    if (missing.equals(output.subarray(offset, offset + missing.length))) {
      offset += missing.length;
      return undefined;
    }
    const start = output.indexOf('\n', offset) + 1;
    const [oid = '', type = '', size] = output.toString('latin1', offset, start - 1).split(' ');
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : { oid, type, content: output.subarray(start, offset - 1) };
  });
}

/** The id of a revision as that kind of object, or undefined where there is none. */
export function resolveRevision(place: GitPlace, revision: string, kind: 'commit' | 'tree' = 'commit') {
  return askGit(place, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{${kind}}`]);
}
