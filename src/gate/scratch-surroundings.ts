import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { listFolder } from '../store/files.ts';

const MOST_NEIGHBOURS = 200;

function outerPackages(root: string): string | undefined {
  const above = dirname(root);
  if (above === root) return undefined;
  return existsSync(join(above, 'node_modules')) ? join(above, 'node_modules') : outerPackages(above);
}

function neighbours(root: string): string[] {
  try {
    const names = listFolder(dirname(root));
    return names.length > MOST_NEIGHBOURS ? [] : names.map((name) => join(dirname(root), name));
  } catch {
    // A folder above the repository need not be readable.
    return [];
  }
}

/**
 * Checks reach beyond the repository: to a library at `../lib`, and to the node_modules of a checkout that holds this
 * worktree. Neither is part of the content under judgement, so links beside the scratch checkout give it the same.
 */
export function linkSurroundings(realRoot: string, scratchRoot: string): void {
  const beside = dirname(scratchRoot);
  for (const entry of readdirSync(beside, { withFileTypes: true })) {
    if (entry.isSymbolicLink()) rmSync(join(beside, entry.name));
  }
  for (const target of [outerPackages(realRoot) ?? [], neighbours(realRoot)].flat()) {
    const link = join(beside, basename(target));
    if (!existsSync(link)) symlinkSync(target, link, 'junction');
  }
}
