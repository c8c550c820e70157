import { existsSync } from 'node:fs';
import { globTest, type PathTest } from '../base/glob.ts';
import type { Item } from './files/item.ts';

/** A file or a folder, from the repository's root. The root itself is the empty folder. */
export interface Target {
  path: string;
  isFolder: boolean;
}

export const isFolder = (path: string) => existsSync(`${path}/.`);

const MAGIC = /[*?[{(\\]/;

/** The part of a glob that is a plain path. Empty where it can match in any folder. */
function plainPart(glob: string): string {
  const path = glob.replace(/^\.?\//, '');
  const magicAt = path.search(MAGIC);
  if (magicAt >= 0) return path.slice(0, Math.max(0, path.lastIndexOf('/', magicAt)));
  return glob.includes('/') ? path.replace(/\/$/, '') : '';
}

const isWithin = (path: string, folder: string) => folder === '' || `${path}/`.startsWith(`${folder}/`);
const tests = new Map<string, PathTest>();

/** Compiling a glob costs far more than comparing its plain part, and a ledger has thousands. */
function matches(glob: string, path: string): boolean {
  if (!isWithin(path, plainPart(glob))) return false;
  const test = tests.get(glob) ?? globTest([glob]);
  tests.set(glob, test);
  return test(path);
}

/** For a folder: whether the scope could hold a file in it. A doubt counts as yes, so no constraint is missed. */
export function reaches(scope: readonly string[], target: Target): boolean {
  const { path } = target;
  const wanted = scope.filter((glob) => !glob.startsWith('!'));
  if (target.isFolder) return wanted.map(plainPart).some((plain) => isWithin(plain, path) || isWithin(path, plain));
  const isExcluded = scope.some((glob) => glob.startsWith('!') && matches(glob.slice(1), path));
  return !isExcluded && wanted.some((glob) => matches(glob, path) || isWithin(plainPart(glob), path));
}

export function mayOverlap(scope: readonly string[], other: readonly string[]): boolean {
  return other.some((glob) => !glob.startsWith('!') && reaches(scope, { path: plainPart(glob), isFolder: true }));
}

export function deadGlobs(scope: readonly string[], files: readonly string[]): string[] {
  return scope.filter((glob) => {
    const plain = plainPart(glob);
    return !glob.startsWith('!') && !files.some((path) => path.startsWith(plain) && matches(glob, path));
  });
}

/** An item that names no repository holds in all of them, and the docs repository sees every item. */
export function holdsIn({ repos }: Pick<Item, 'repos'>, repoName: string | undefined): boolean {
  return repoName === undefined || repos.length === 0 || repos.includes(repoName);
}
