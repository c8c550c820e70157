import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import { isInside, rerooted } from '../base/paths.ts';
import { unlessMissing } from '../base/text.ts';
import { isVirtualenv, sitePackages } from './install-state.ts';

const TOOL_CACHES = new Set(['.cache', '.vite', '.vite-temp', '.vitest', '.tmp', '__pycache__']);
// Launchers and editable installs hold the repository's absolute path, which would lead back to the files on disk.
const NAMES_ITS_PLACE = /^[\\/](?:(?:\.bin|bin|Scripts)[\\/][^\\/]+|.*[\\/]__editable__[^\\/]*|.*\.(?:pth|egg-link))$/;
const LAUNCHER_BYTES = 256 * 1024;

export function isDependencyFolder(path: string): boolean {
  return basename(path) === 'node_modules' || isVirtualenv(path);
}

export function dropToolCaches(folder: string): void {
  for (const name of TOOL_CACHES) fs.rmSync(join(folder, name), { recursive: true, force: true });
}

/** Changes when a package is installed in the folder, removed or replaced, but not when a tool fills its cache. */
export function dependencyStamp(folder: string): string {
  const entries = [folder, ...sitePackages(folder)].flatMap((parent) =>
    (unlessMissing(() => fs.readdirSync(parent)) ?? [])
      .filter((name) => !TOOL_CACHES.has(name))
      .map((name) => {
        const { ino, mtimeMs, size } = fs.lstatSync(join(parent, name));
        return [name, ino, mtimeMs, size];
      }),
  );
  return fingerprint(entries);
}

/**
 * Copies installed packages by hard links. A symlink to the whole folder would resolve workspace packages to the
 * files on disk, and would let `npm ci` in the scratch checkout empty the real one.
 */
export function copyDependencies(realRoot: string, scratchRoot: string, path: string, { canLink = true } = {}): void {
  const source = fs.realpathSync(join(realRoot, path));

  const copySymlink = (from: string, to: string) => {
    const target = fs.readlinkSync(from);
    const staysInside = !isAbsolute(target) && isInside(resolve(dirname(to), target), scratchRoot);
    fs.symlinkSync(
      staysInside ? target : rerooted(resolve(dirname(from), target), realRoot, scratchRoot),
      to,
      'junction',
    );
  };

  const copyFile = (from: string, to: string) => {
    if (NAMES_ITS_PLACE.test(from.slice(source.length)) && fs.statSync(from).size < LAUNCHER_BYTES) {
      const content = fs.readFileSync(from);
      if (content.includes(realRoot) && !content.includes(0)) {
        const moved = content.toString().replaceAll(realRoot, () => scratchRoot);
        return fs.writeFileSync(to, moved, { mode: fs.statSync(from).mode });
      }
    }
    // Package managers rewrite their own records in place, and a hard link would carry that to the original.
    if (canLink && dirname(from) !== source && basename(from) !== 'lock.yaml') {
      try {
        return fs.linkSync(from, to);
      } catch {
        canLink = false;
      }
    }
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  };

  const copyFolder = (from: string, to: string) => {
    fs.mkdirSync(to, { recursive: true });
    for (const entry of fs.readdirSync(from, { withFileTypes: true })) {
      if (from === source && TOOL_CACHES.has(entry.name)) continue;
      const [inFrom, inTo] = [from + sep + entry.name, to + sep + entry.name];
      if (entry.isDirectory()) copyFolder(inFrom, inTo);
      else if (entry.isSymbolicLink()) copySymlink(inFrom, inTo);
      else if (entry.isFile()) copyFile(inFrom, inTo);
    }
  };
  copyFolder(source, join(scratchRoot, path));
}
