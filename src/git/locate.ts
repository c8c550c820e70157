import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from '../base/text.ts';

/** The worktree around a folder and its shared git dir, from the disk alone: for where starting git costs too much. */
export function locateRepo(folder: string): { root: string; commonDir: string } | undefined {
  const marker = join(folder, '.git');
  if (!existsSync(marker)) return dirname(folder) === folder ? undefined : locateRepo(dirname(folder));
  const gitDir = statSync(marker).isFile()
    ? resolve(folder, readText(marker)?.replace('gitdir:', '').trim() ?? '')
    : marker;
  return { root: folder, commonDir: resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '') };
}
