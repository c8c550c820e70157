import { closeSync, openSync, readSync } from 'node:fs';
import { Decompress } from 'fzstd';
import { decode } from '../../base/text.ts';

const CHUNK_BYTES = 256 * 1024;
/** A longer line is a tool's output or a picture. */
const LONGEST_LINE = 8 * 1024 * 1024;
const NEWLINE = 10;

const pending = Buffer.allocUnsafe(LONGEST_LINE);

/** Returns the function that takes a file's chunks. It holds one line at a time, whatever the file's size. */
function splitLines(onLine: (line: Buffer) => void): (chunk: Uint8Array, isLast: boolean) => void {
  let length = 0;
  const append = (part: Uint8Array) => {
    if (length + part.length <= LONGEST_LINE) pending.set(part, length);
    length += part.length;
  };
  const flush = () => {
    if (length > 0 && length <= LONGEST_LINE) onLine(pending.subarray(0, length));
    length = 0;
  };
  return (chunk, isLast) => {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      append(bytes.subarray(start, end));
      flush();
      start = end + 1;
    }
    append(bytes.subarray(start));
    if (isLast) flush();
  };
}

/** Parses the lines that hold one of the `signs`, and returns how many of those were not JSON. */
export function readJsonLines(path: string, signs: readonly string[], onValue: (value: unknown) => void): number {
  let badLines = 0;
  const take = splitLines((line) => {
    if (!signs.some((sign) => line.includes(sign))) return;
    try {
      onValue(JSON.parse(decode(line)));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      badLines++;
    }
  });
  const unpacker = path.endsWith('.zst') ? new Decompress((chunk, isLast) => take(chunk, isLast === true)) : undefined;
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, 'r');
  try {
    for (let isLast = false; !isLast; ) {
      const chunk = buffer.subarray(0, readSync(file, buffer));
      isLast = chunk.length === 0;
      // The unpacker keeps what it is given, so it gets a copy.
      if (unpacker) unpacker.push(Uint8Array.from(chunk), isLast);
      else take(chunk, isLast);
    }
  } finally {
    closeSync(file);
  }
  return badLines;
}
