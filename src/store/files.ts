import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../base/paths.ts';
import { unlessMissing } from '../base/text.ts';

/** A name beside `path` that no other writer uses, and that `listFolder` passes over. */
export function temporaryBeside(path: string): string {
  return join(
    dirname(path),
    `.${basename(path).slice(0, 64)}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`,
  );
}

/** Readers see the old content or the new, never a part, even when this process is killed. */
export function writeAtomic(path: string, content: string | Uint8Array, mode?: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = temporaryBeside(path);
  try {
    writeFileSync(temporary, content, { mode, flag: 'wx' });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

/** The sorted names in a folder, without hidden ones; none where there is no folder. */
export function listFolder(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => !name.startsWith('.')).sort();
}

export function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes a folder if it is empty, and so each one above it that lies inside `kept`. */
export function removeEmptyFolders(folder: string, kept: string): void {
  try {
    for (let path = folder; path !== kept && isInside(path, kept); path = dirname(path)) {
      unlessMissing(() => rmdirSync(path));
    }
  } catch {
    // It holds something that is not kernel's to remove.
  }
}

/** For what belongs to this machine and outlives any repository. */
export function machineStateDir(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'kernel');
}

/** For what can be rebuilt. */
export function machineCacheDir(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'kernel');
}
