import { fields, type GitPlace, git } from './run.ts';

/** A path that differs between two trees. A rename is a deletion and an addition. */
export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted';
  /** Git's mode after the change: 100644, 100755, 120000 (symlink), 160000 (submodule) or 000000 (deleted). */
  mode: string;
  oid: string;
  baseMode: string;
  baseOid: string;
}

export const SUBMODULE_MODE = '160000';

export function isRegularFile(file: ChangedFile): boolean {
  return file.mode.startsWith('100');
}

const RAW_DIFF = ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none'];

function changedFile(header: string, path: string): ChangedFile {
  const [baseMode = '', mode = '', baseOid = '', oid = '', letter] = header.slice(1).split(' ');
  return {
    path,
    status: letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified',
    mode,
    oid,
    baseMode,
    baseOid,
  };
}

export async function diffTrees(place: GitPlace, from: string, to: string): Promise<ChangedFile[]> {
  if (from === to) return [];
  const parts = fields(await git(place, [...RAW_DIFF, from, to, '--']));
  const files: ChangedFile[] = [];
  for (let at = 0; at < parts.length; at += 2) files.push(changedFile(parts[at] ?? '', parts[at + 1] ?? ''));
  return files;
}

/** What each commit changes against the parent given with it, in one folder or in all. One process serves all. */
export async function diffCommits(
  place: GitPlace,
  commits: readonly { oid: string; parents: string[] }[],
  folder = '',
) {
  const changes = new Map<string, ChangedFile[]>();
  const input = commits.map(({ oid, parents }) => `${[oid, ...parents.slice(0, 1)].join(' ')}\n`).join('');
  const parts = input
    ? fields(await git(place, [...RAW_DIFF, '--root', '--stdin', '--', folder || '.'], { input }))
    : [];
  let files: ChangedFile[] = [];
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at] ?? '';
    if (part.startsWith(':')) {
      files.push(changedFile(part, parts[++at] ?? ''));
    } else {
      files = [];
      changes.set(part, files);
    }
  }
  return changes;
}

/** The paths in which each of several trees differs from one tree. A tree that git no longer has is left out. */
export async function pathsDiffering(place: GitPlace, trees: readonly string[], to: string) {
  const differences = new Map<string, string[]>([[to, []]]);
  const others = [...new Set(trees)].filter((tree) => tree !== to);
  if (others.length === 0) return differences;
  const output = await git(place, [...RAW_DIFF, '--stdin'], {
    input: others.map((tree) => `${tree} ${to}\n`).join(''),
  });
  let paths: string[] = [];
  for (const [, tree, path] of output.matchAll(/([0-9a-f]+) [0-9a-f]+(?:\n|$)|:[^\0]*\0([^\0]*)\0/gy)) {
    if (path !== undefined) paths.push(path);
    if (tree === undefined) continue;
    paths = [];
    differences.set(tree, paths);
  }
  return differences;
}
