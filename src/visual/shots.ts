import { fingerprint } from '../base/hash.ts';

export const SIZES = {
  mobile: { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};
export type Size = keyof typeof SIZES;

export interface Picture {
  /** The SHA-256 of the PNG file, under which it is stored. */
  file: string;
  pixels: string;
  width: number;
  height: number;
}

/** One route at one size, as one server showed it. */
export interface Shot {
  route: string;
  size: Size;
  status?: number | undefined;
  picture?: Picture | undefined;
  /** Why this page is not fine. */
  errors: string[];
  /** What a reader must know to understand the picture. */
  notes: string[];
}

export interface Difference {
  file: string;
  changedPixels: number;
  share: number;
}

/** In the order in which a reviewer should look. `uncompared`: the old version could not be photographed. */
export const STATES = ['broken', 'changed', 'new', 'uncompared', 'identical'] as const;

export interface Pair {
  route: string;
  size: Size;
  state: (typeof STATES)[number];
  before: Shot | undefined;
  after: Shot;
  difference?: Difference | undefined;
}

const NOT_THERE = [404, 410];

export function isNotThere({ status, errors }: Shot): boolean {
  return errors.length > 0 && NOT_THERE.includes(status ?? 0);
}

export function pairUp(before: Shot | undefined, after: Shot, isNewlyListed: boolean): Pair {
  const isNew = isNewlyListed || (before !== undefined && isNotThere(before));
  const pair = { route: after.route, size: after.size, before: isNew ? undefined : before, after };
  if (after.errors.length > 0) return { ...pair, state: 'broken' };
  if (isNew) return { ...pair, state: 'new' };
  if (!before?.picture) return { ...pair, state: 'uncompared' };
  return { ...pair, state: before.picture.pixels === after.picture?.pixels ? 'identical' : 'changed' };
}

export function inReviewOrder(pairs: readonly Pair[]): Pair[] {
  return pairs.toSorted((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));
}

export function isUnchanged(pairs: readonly Pair[]): boolean {
  return pairs.every(({ state }) => state === 'identical');
}

/** Names what the change looks like. It stays the same for as long as every pixel does. */
export function lookOf(pairs: readonly Pair[]): string {
  return fingerprint(
    pairs.map(({ route, size, after }) => JSON.stringify([route, size, after.picture?.pixels])).sort(),
  );
}

/** As in: `/ on mobile; /account (led to /login) on mobile and desktop`. */
export function namePairs(pairs: readonly Pair[]): string {
  const sizes = new Map<string, Size[]>();
  for (const { route, size, after } of pairs) {
    const name = after.notes.length > 0 ? `${route} (${after.notes.join(', ')})` : route;
    sizes.set(name, [...(sizes.get(name) ?? []), size]);
  }
  return [...sizes].map(([name, own]) => `${name} on ${own.join(' and ')}`).join('; ');
}

/** One sentence for each state that occurs, with its routes. */
export function summarize(pairs: readonly Pair[]): string[] {
  return STATES.flatMap((state) => {
    const own = pairs.filter((pair) => pair.state === state);
    return own.length > 0 ? `${state.charAt(0).toUpperCase()}${state.slice(1)}: ${namePairs(own)}.` : [];
  });
}

export function describeDifference({ changedPixels, share }: Difference): string {
  if (share < 0.001) return `${changedPixels} px`;
  return `${(share * 100).toFixed(1)}% of the pixels`;
}
