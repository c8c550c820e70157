import type { PathIndex } from '../base/path-index.ts';

// Where a project has a docs repository, a glob says whose code it means: `api:src/**`.

interface Home {
  name?: string | undefined;
  repos: readonly { name: string }[];
}

const NAMED_GLOB = /^(!?)(?:([\w.-]+):)?(.*)$/s;

const hasNames = ({ name, repos }: Home) => name !== undefined || repos.length > 0;

/** The parts of `!api:src/**`. In a project of one repository, a colon belongs to the path. */
export function splitGlob(home: Home, written: string): { not: string; repo: string | undefined; glob: string } {
  const [, not = '', repo, glob = ''] = NAMED_GLOB.exec(written) ?? [];
  return hasNames(home) ? { not, repo, glob } : { not, repo: undefined, glob: written.slice(not.length) };
}

/** The globs that are about one repository, without its name. One that names none is about `usual`, or else each. */
export function globsIn(home: Home, globs: readonly string[], repo: string | undefined, usual = repo) {
  if (!hasNames(home)) return globs;
  const own = globs.flatMap((written) => {
    const { not, repo: named = usual, glob } = splitGlob(home, written);
    return named === repo ? not + glob : [];
  });
  return own.some((glob) => !glob.startsWith('!')) ? own : [];
}

/** The names of the code repositories. The only repository of a project has none. */
export function codeNames(home: Home): (string | undefined)[] {
  if (!hasNames(home)) return [undefined];
  return [...new Set([home.repos.map(({ name }) => name), home.name ?? []].flat())];
}

/** The code repositories that globs are about. */
export function reposOf(home: Home, globs: readonly string[]): (string | undefined)[] {
  return codeNames(home).filter((name) => globsIn(home, globs, name).length > 0);
}

/** The files of each code repository that is on this machine. */
export type FilesByRepo = ReadonlyMap<string | undefined, PathIndex>;

/** Whether a glob is known to match no file. */
export function isDeadGlob(home: Home, written: string, files: FilesByRepo, usual?: string): boolean {
  const mayMatchIn = (name: string | undefined) => {
    const own = globsIn(home, [written], name, usual);
    return own.length > 0 && files.get(name)?.matching(own).length !== 0;
  };
  return !written.startsWith('!') && !codeNames(home).some(mayMatchIn);
}
