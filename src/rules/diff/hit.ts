import type { DiffKind } from '../../project/schema-rules.ts';

/** Something in a passage that the diff check objects to. */
export interface Hit {
  kind: DiffKind;
  offset: number;
  /** The text that was found. It tells two secrets apart, and is never printed. */
  found: string;
  /** What it is, as the start of a sentence. */
  label: string;
}

export function hitsOf(text: string, pattern: RegExp, kind: DiffKind, label: string): Hit[] {
  return Array.from(text.matchAll(pattern), (match) => ({ kind, label, offset: match.index, found: match[0] }));
}
