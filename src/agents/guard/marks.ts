import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../../base/failure.ts';
import { listFolder, machineStateDir, remove } from '../../store/files.ts';

const KEPT_MS = 30 * 86_400_000;

const marksFolder = () => join(machineStateDir(), 'guard-1');
const markPath = (parts: readonly string[]) =>
  join(
    marksFolder(),
    parts
      .join('-')
      .replace(/[^\w-]/g, '_')
      .slice(0, 200),
  );

/** Notes that something happened in a session. False where that was noted before, also by a hook running beside this one. */
export function mark(...parts: string[]): boolean {
  try {
    mkdirSync(marksFolder(), { recursive: true });
    for (const path of listFolder(marksFolder()).map((name) => join(marksFolder(), name))) {
      if (Date.now() - statSync(path).mtimeMs > KEPT_MS) remove(path);
    }
    writeFileSync(markPath(parts), '', { flag: 'wx' });
    return true;
  } catch (error) {
    // Where nothing can be stored, saying a thing twice is better than never.
    return errorCode(error) !== 'EEXIST';
  }
}

/** Removes a mark, and tells whether it was there. */
export function takeMark(...parts: string[]): boolean {
  if (!existsSync(markPath(parts))) return false;
  remove(markPath(parts));
  return true;
}
