import { globTest } from '../base/glob.ts';
import type { DocFacts } from './doc.ts';
import type { Shape } from './layout.ts';

/** The parts of `!api:src/**`. */
export const NAMED_GLOB = /^(!?)(?:([\w.-]+):)?(.*)$/s;

/** The code repository whose folder holds a doc. */
export function ownerOf(path: string, { repos }: Shape): string | undefined {
  return repos.find(({ name }) => path.startsWith(`${name}/`))?.name;
}

/**
 * The globs of a doc that are about one code repository. In a docs repository `api:src/**` names it; a bare glob is
 * about the repository whose folder holds the doc, or else about each.
 */
export function globsFor(globs: readonly string[], docPath: string, home: Shape, repo: string | undefined): string[] {
  if (home.shape === 'embedded' || globs.length === 0) return [...globs];
  const owner = ownerOf(docPath, home);
  const own = globs.flatMap((written) => {
    const [, not, named = owner ?? repo, glob] = NAMED_GLOB.exec(written) ?? [];
    return named === repo ? [`${not}${glob}`] : [];
  });
  return own.some((glob) => !glob.startsWith('!')) ? own : [];
}

/** The globs by which a doc is tied to one repository's code today. */
export function coversIn(doc: DocFacts, home: Shape, repo: string | undefined): string[] {
  return doc.isCurrent ? globsFor(doc.covers, doc.path, home, repo) : [];
}

/** What every path that a glob matches starts with. */
function literalStart(glob: string): string {
  if (!glob.includes('/')) return '';
  return glob.replace(/^\.?\//, '').replace(/\/?(?:[*?[{(|!@+\\].*)?$/s, '');
}

/** Paths in order, so that a glob is tried only on those that share its start. That keeps many docs linear. */
export class PathIndex {
  readonly #paths: string[];
  readonly #known = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    this.#paths = [...new Set(paths)].sort();
  }

  matching(globs: readonly string[]): string[] {
    if (globs.length === 0 || this.#paths.length === 0) return [];
    const key = globs.join('\0');
    let found = this.#known.get(key);
    if (!found) {
      const starts = globs.filter((glob) => !glob.startsWith('!')).map(literalStart);
      const candidates = starts.flatMap((start) => this.#startingWith(start));
      found = candidates.length === 0 ? [] : [...new Set(candidates)].filter(globTest(globs));
      this.#known.set(key, found);
    }
    return found;
  }

  /** Whether this is a file, or a folder with files in it. */
  has(path: string): boolean {
    const firstFrom = (start: string) => this.#paths[this.#firstFrom(start)];
    return firstFrom(path) === path || firstFrom(`${path}/`)?.startsWith(`${path}/`) === true;
  }

  #startingWith(start: string): string[] {
    const first = this.#firstFrom(start);
    return this.#paths[first]?.startsWith(start) ? this.#paths.slice(first, this.#firstFrom(`${start}\uffff`)) : [];
  }

  #firstFrom(start: string): number {
    let [low, high] = [0, this.#paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#paths[middle] ?? '') < start) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
