// The build gives yargs these in place of string-width and assert, which are slow to load.

/** All that yargs lays out is ASCII. */
export default function stringWidth(text: string): number {
  return text.length;
}

export function strictEqual(actual: unknown, expected: unknown): void {
  if (!Object.is(actual, expected)) throw new Error(`yargs expected ${expected}, and got ${actual}.`);
}

export function notStrictEqual(actual: unknown, expected: unknown): void {
  if (Object.is(actual, expected)) throw new Error(`yargs did not expect ${actual}.`);
}
