import { type Hit, hitsOf } from './hit.ts';

// A row of `=` also underlines a heading and a row of `|` is an empty table row, so the outer markers stand for them.
// Git lengthens the markers of a nested conflict.
const MARKER = /^\uFEFF?(?:<{7,9}|>{7,9})(?: |$)/gm;

export function conflictMarkers(text: string): Hit[] {
  const isBinary = text.includes('\0');
  return isBinary ? [] : hitsOf(text, MARKER, 'conflict-marker', 'A conflict marker');
}
