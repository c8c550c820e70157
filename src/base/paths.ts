import { existsSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

export function isInside(path: string, folder: string): boolean {
  return `${path}${sep}`.startsWith(folder + sep);
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Whether a folder is the root of a clone, a worktree or a submodule. */
export function isCheckout(folder: string): boolean {
  return existsSync(join(folder, '.git'));
}

/** The same place under another root; a path outside `from` stays as it is. */
export function rerooted(path: string, from: string, to: string): string {
  return isInside(path, from) ? to + path.slice(from.length) : path;
}

/** The spelling that git and sh understand on Windows too. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
