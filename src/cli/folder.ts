import { statSync } from 'node:fs';
import { Failure } from '../base/failure.ts';

/** Applies `-C DIR`. */
export function enterFolder(folder: string): void {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Failure('usage', `There is no folder ${folder}.`, 'kernel -C <a folder of the repository>');
  }
  process.chdir(folder);
}
