import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Where a write to this absolute path would land, whether or not it exists yet. */
export function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(followLinks(dirname(path)), basename(path));
}
