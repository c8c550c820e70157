import { globTest } from './glob.ts';

const MAGIC = /[*?[{(|\\]/;

/** The part of a glob that is a plain path. Empty where it can match in any folder. */
export function plainPart(glob: string): string {
  const path = glob.replace(/^\.?\//, '');
  const magicAt = path.search(MAGIC);
  if (magicAt >= 0) return path.slice(0, Math.max(0, path.lastIndexOf('/', magicAt)));
  return glob.includes('/') ? path.replace(/\/$/, '') : '';
}

/** Paths in order, so that a glob is tried only on those that share its start. That keeps many globs linear. */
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
      const starts = globs.filter((glob) => !glob.startsWith('!')).map(plainPart);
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
