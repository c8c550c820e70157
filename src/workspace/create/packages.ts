import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readText } from '../../base/text.ts';
import { copyDependencies, isDependencyFolder } from '../../gate/scratch-dependencies.ts';
import { ignoredAmong, untrackedEntries } from '../../git/disk.ts';
import { listFolder, remove } from '../../store/files.ts';
import type { Member } from '../record.ts';

const LOCK_FILE = /[.-]lock(?:b|\.json|\.yaml)?$|^requirements.*\.txt$/;

/** The folders of installed packages that the main checkout has and the workspace lacks. */
export async function lackingPackages({ source, root }: Member): Promise<string[]> {
  const installed = (await untrackedEntries({ root: source })).filter((path) => isDependencyFolder(join(source, path)));
  const hasRoom = (path: string) => existsSync(dirname(join(root, path))) && !existsSync(join(root, path));
  return ignoredAmong(
    { root: source },
    installed.filter((path) => existsSync(join(source, path)) && hasRoom(path)),
  );
}

/** Real copies, since an edit or a patch in one checkout must not reach the other. Returns what the user should know. */
export function copyPackages({ source, root }: Member, folders: readonly string[]): string[] {
  for (const path of folders) {
    try {
      copyDependencies(source, root, path, { canLink: false });
    } catch (error) {
      // Half a copy would pass for an install.
      remove(join(root, path));
      throw error;
    }
  }
  return listFolder(root)
    .filter((name) => LOCK_FILE.test(name) && readText(join(root, name)) !== readText(join(source, name)))
    .map((name) => `The packages are a copy from ${source}, whose ${name} differs: install them again here.`);
}
