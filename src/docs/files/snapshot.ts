import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { decode, readText } from '../../base/text.ts';
import { workingFiles } from '../../git/disk.ts';
import { readObjects } from '../../git/objects.ts';
import type { GitPlace } from '../../git/run.ts';
import { treePaths } from '../../git/tree-paths.ts';
import { type Doc, parseDoc } from './doc.ts';
import { isDocPath } from './layout.ts';

/** A repository's files at one moment, on disk or in a tree, so that the lint and the gate judge them alike. */
export interface Snapshot {
  paths: string[];
  read(paths: readonly string[]): Promise<string[]>;
}

export async function diskSnapshot(place: GitPlace): Promise<Snapshot> {
  // A link may lead anywhere on this machine, so it is never followed.
  const read = (path: string) => (lstatSync(path, { throwIfNoEntry: false })?.isFile() ? (readText(path) ?? '') : '');
  return { paths: await workingFiles(place), read: async (paths) => paths.map((path) => read(join(place.root, path))) };
}

export async function treeSnapshot(place: GitPlace, tree: string): Promise<Snapshot> {
  const read = async (paths: readonly string[]) => {
    const names = paths.map((path) => `${tree}:${path}`);
    return (await readObjects(place, names)).map((blob) => (blob ? decode(blob.content) : ''));
  };
  return { paths: await treePaths(place, tree), read };
}

/** The docs among a repository's paths, as paths from the docs home. */
export function docPathsIn(paths: readonly string[], prefix: string): string[] {
  return paths.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : [])).filter(isDocPath);
}

export async function readDocs(snapshot: Snapshot, prefix: string, paths = docPathsIn(snapshot.paths, prefix)) {
  const texts = await snapshot.read(paths.map((path) => prefix + path));
  return paths.map((path, at): Doc => parseDoc(path, texts[at] ?? ''));
}
