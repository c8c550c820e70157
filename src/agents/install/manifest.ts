import * as v from 'valibot';
import { Failure, newerKernel } from '../../base/failure.ts';
import { sha256 } from '../../base/hash.ts';
import { retryAfter } from '../../base/next.ts';
import { decode, readText } from '../../base/text.ts';

const FORMAT = 1;

/** A manifest comes with a clone, so it may name only what lies in a client's folder. */
const clientPath = v.pipe(v.string(), v.regex(/^\.(?:agents|claude|codex|cursor)(?:\/(?!\.\.(?:\/|$))[^/\\]+)+$/));
const manifestSchema = v.object({
  format: v.literal(FORMAT),
  files: v.record(clientPath, v.string()),
  hooks: v.record(clientPath, v.string()),
});

/** What kernel last wrote, as fingerprints: that is how an upgrade tells its own text from the user's. */
export type Manifest = v.InferOutput<typeof manifestSchema>;

export function emptyManifest(): Manifest {
  return { format: FORMAT, files: {}, hooks: {} };
}

export function readManifest(path: string): Manifest {
  const text = readText(path);
  if (text === undefined) return emptyManifest();
  const read = v.safeParse(v.pipe(v.string(), v.parseJson(), manifestSchema), text);
  if (read.success) return read.output;
  if (Number(/"format":\s*(\d+)/.exec(text)?.[1]) > FORMAT) {
    throw newerKernel(path);
  }
  const next = retryAfter(`restore ${path} from git (after a conflict, either side will do)`);
  throw new Failure('usage', `${path} is damaged, so kernel cannot tell its own files from edited ones.`, next);
}

/** Blind to what a formatter or a checkout changes: white space, the kind of quotes and the width of a table's rule. */
export function contentPrint(content: string | Uint8Array): string {
  const text = typeof content === 'string' ? content : decode(content);
  if (/[\0\uFFFD]/.test(text)) return sha256(content).slice(0, 16);
  return sha256(text.replace(/\s+/g, '').replaceAll("'", '"').replace(/-{3,}/g, '---')).slice(0, 16);
}
