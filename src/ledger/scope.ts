import { globTest, type PathTest } from '../base/glob.ts';
import { plainPart } from '../base/path-index.ts';
import type { LedgerHome } from '../project/ledger-home.ts';
import { codeNames, globsIn } from '../project/repo-globs.ts';

type Scope = readonly string[];

/** A file or a folder, from the repository's root. The root itself is the empty folder. */
export interface Target {
  path: string;
  isFolder: boolean;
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
export function reaches(scope: Scope, target: Target): boolean {
  const { path } = target;
  const wanted = scope.filter((glob) => !glob.startsWith('!'));
  if (target.isFolder) return wanted.map(plainPart).some((plain) => isWithin(plain, path) || isWithin(path, plain));
  const isExcluded = scope.some((glob) => glob.startsWith('!') && matches(glob.slice(1), path));
  return !isExcluded && wanted.some((glob) => matches(glob, path) || isWithin(plainPart(glob), path));
}

export function mayOverlap(scope: Scope, other: Scope): boolean {
  return other.some((glob) => !glob.startsWith('!') && reaches(scope, { path: plainPart(glob), isFolder: true }));
}

/** Whether a scope passes a test in this code repository. The docs repository sees the scopes of all. */
export function holdsHere(home: LedgerHome, scope: Scope, test: (globs: Scope) => boolean): boolean {
  return (home.name === undefined ? codeNames(home) : [home.name]).some((name) => test(globsIn(home, scope, name)));
}

/** Whether two scopes could hold one file of one repository. */
export function overlapAnywhere(home: LedgerHome, scope: Scope, other: Scope): boolean {
  return codeNames(home).some((name) => mayOverlap(globsIn(home, scope, name), globsIn(home, other, name)));
}
