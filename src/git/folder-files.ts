import { decode } from '../base/text.ts';
import { readObjects } from './objects.ts';
import { fields, type GitPlace, git } from './run.ts';

/** The text of each file that lies directly in a tree. */
export async function readTreeFiles(place: GitPlace, tree: string): Promise<{ name: string; text: string }[]> {
  const entries = fields(await git(place, ['ls-tree', '-z', '--full-tree', tree])).flatMap((entry) => {
    const [, oid, name] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
    return oid && name ? { oid, name } : [];
  });
  const blobs = await readObjects(
    place,
    entries.map(({ oid }) => oid),
  );
  return entries.map(({ name }, at) => ({ name, text: decode(blobs[at]?.content ?? Buffer.of()) }));
}

/** The files under these paths that are staged, edited or untracked. */
export async function uncommittedUnder(place: GitPlace, paths: readonly string[]): Promise<string[]> {
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all'];
  return fields(await git(place, ['status', ...flags, '--', ...paths])).map((entry) => entry.slice(3));
}
