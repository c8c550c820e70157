import { isAbsolute, join, relative, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import { mendedCommand } from '../base/next.ts';
import { isFolder, withSlashes } from '../base/paths.ts';
import { suggestion } from '../base/suggest.ts';
import { ledgerHome } from './ledger-home.ts';
import type { Project } from './project.ts';
import { splitGlob } from './repo-globs.ts';

const refused = (cause: string) => new Failure('usage', cause, mendedCommand());

/** A path that was typed in the folder `start`, from the repository's root. */
export function fromRoot(root: string, typed: string, start: string): string {
  const path = withSlashes(relative(root, resolve(start, typed)));
  if (/^\.\.(?:\/|$)/.test(path) || isAbsolute(path)) throw refused(`${typed} is outside the repository.`);
  return path;
}

/** The folder of the repository that a typed glob names, or else of this one. */
export function rootOf(project: Project, named: string | undefined): string {
  const { name, repos } = ledgerHome(project);
  if (named === undefined || named === name) return project.repo.root;
  const other = repos.find((repo) => repo.name === named);
  if (other) return other.path;
  const names = repos.map((repo) => repo.name);
  throw refused(`The project has no repository "${named}".${suggestion(named, names)}`);
}

/**
 * A typed glob as it is stored. It starts at the repository's root, unless it is typed as `./x`, `../x` or with the
 * root's own path. Typed in a code repository, it is about that one unless it names another.
 */
export function storedGlob(project: Project, typed: string): string {
  const home = ledgerHome(project);
  const isFullPath = typed.startsWith(project.repo.root);
  const { not, repo: named, glob } = splitGlob(isFullPath ? { repos: [] } : home, withSlashes(typed));
  const root = rootOf(project, named);
  const isPlaced = isFullPath || /^\.$|^\.\/|(?:^|\/)\.\.(?:\/|$)/.test(glob);
  const path = (isPlaced ? fromRoot(root, glob, named ? root : '.') : glob) || '**';
  // A bare name would match in any folder.
  const isBare = !path.includes('/') && path !== '**';
  const anchored = isBare && isFolder(join(root, path)) ? `${path}/` : isBare && isPlaced ? `/${path}` : path;
  // An exclusion that names no repository holds in each that the other globs name.
  const repo = named ?? (not && !isPlaced ? undefined : home.name);
  return `${not}${repo ? `${repo}:` : ''}${anchored}`;
}
