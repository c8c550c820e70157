import type { Change } from './change.ts';
import { type FilePatch, type LineRange, type Patch, type PatchOptions, readPatches } from './patch.ts';
import type { GitPlace } from './run.ts';

/** What a change or a commit adds to one regular file. In a merge, only what is new against every side. */
export interface Addition extends Omit<FilePatch, 'from' | 'isFile'> {
  /** The file's path on each side, or undefined where that side lacks it. */
  origins: (string | undefined)[];
}

function intersect(ones: readonly LineRange[], others: readonly LineRange[]): LineRange[] {
  const common: LineRange[] = [];
  for (let i = 0, j = 0, one = ones[0], other = others[0]; one && other; one = ones[i], other = others[j]) {
    const range: LineRange = [Math.max(one[0], other[0]), Math.min(one[1], other[1])];
    if (range[0] <= range[1]) common.push(range);
    if (one[1] < other[1]) i++;
    else j++;
  }
  return common;
}

/** Whether any line from `first` to `last` lies in the sorted ranges. */
export function touches(ranges: readonly LineRange[], first: number, last = first): boolean {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.[1] ?? 0) < first) low = middle + 1;
    else high = middle;
  }
  return (ranges[low]?.[0] ?? Number.POSITIVE_INFINITY) <= last;
}

function newOnEverySide(sides: readonly (Patch | undefined)[]): Addition[] {
  return [...(sides[0]?.files.values() ?? [])].flatMap(({ path, isFile, passages }) => {
    const patches = sides.flatMap((side) => side?.files.get(path) ?? []);
    if (patches.length < sides.length || !isFile) return [];
    const added = patches.map((patch) => patch.added).reduce(intersect);
    return { path, passages, added, origins: patches.map((patch) => patch.from) };
  });
}

/** One git process for each base. */
export async function changeAdditions(place: GitPlace, change: Change, options: PatchOptions) {
  const against = async (base: string) => {
    for await (const patch of readPatches(place, [base, change.tree], options)) return patch;
    return undefined;
  };
  return newOnEverySide(await Promise.all(change.bases.map(against)));
}

/** One git process for any number of commits. */
export async function* commitAdditions(place: GitPlace, commits: readonly string[], options: PatchOptions) {
  const input = `${commits.join('\n')}\n`;
  let sides: Patch[] = [];
  for await (const patch of readPatches(place, ['--stdin', '--root', '-m', '--parents'], { ...options, input })) {
    const [commit = '', ...parents] = patch.commits;
    sides = sides[0]?.commits[0] === commit ? [...sides, patch] : [patch];
    // Git leaves out a parent that the commit does not differ from; such a merge adds nothing.
    if (sides.length >= parents.length) yield { commit, parent: parents[0], additions: newOnEverySide(sides) };
  }
}
