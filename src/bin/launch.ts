import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

/** Set by the build: the entry that this launcher starts. */
declare const ENTRY: string;

const folder = join(import.meta.dirname, '..', 'lib');
const loaded = new Map<string, { exports: object }>();
const requireOutside = createRequire(import.meta.filename);

/** Loads a chunk with the bytecode that the build stored. Another version of V8 rejects that, and compiles as usual. */
function load(id: string): unknown {
  if (!id.startsWith('./')) return requireOutside(id);
  let chunk = loaded.get(id);
  if (!chunk) {
    chunk = { exports: {} };
    loaded.set(id, chunk);
    const filename = join(folder, id);
    const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: readFileSync(`${filename}.v8`) });
    script.runInThisContext()(chunk.exports, Object.assign(load, requireOutside), chunk, filename, folder);
  }
  return chunk.exports;
}

load(ENTRY);
