import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** Parsers and other libraries that stand alone are left out: a run uses too little of them to repay the bytes. */
function isWorthCompiling({ moduleIds, code }) {
  return code.length < 200_000 && moduleIds.some((id) => !id.includes('node_modules'));
}

/** Wraps each chunk as the function that src/bin/launch.ts calls, and stores its compiled form beside it. */
export function storeBytecode(chunks, folder) {
  for (const chunk of chunks) {
    const filename = join(folder, chunk.fileName);
    const source = `(function(exports,require,module,__filename,__dirname){${chunk.code.replace(/^#!.*/, '')}\n})`;
    // V8 compiles a function at its first call, unless told otherwise. It accepts bytecode only under the same flags.
    if (isWorthCompiling(chunk)) setFlagsFromString('--no-lazy');
    const script = new Script(source, { filename: `kernel/${chunk.fileName}` });
    setFlagsFromString('--lazy');
    writeFileSync(filename, source);
    writeFileSync(`${filename}.v8`, script.createCachedData());
  }
}
