import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

/** What runs on each commit or agent's command, or is asked for all day. Elsewhere bytecode would not repay its size. */
const OFTEN_RUN = [
  /src\/bin\//,
  /src\/hooks\/(?:run-hook|pre-commit|commit-msg|pre-push)\.ts$/,
  /src\/gate\/(?:scratch|run-fixers|apply-fixes)\.ts$/,
  /src\/agents\/guard\/rules\//,
  /src\/ledger\/reports\/(?:context|find)\.ts$/,
  /src\/rules\/diff-check\.ts$/,
  /src\/workspace\/(?:list|create\/create)\.ts$/,
  /node_modules\/(?:simple-git|proper-lockfile)\//,
  /src\/cli\/(?:main|guard|command-line\/help)\.ts$/,
  /src\/cli\/commands\/(?:here|classify|ship-run|ship-status|context|find|show|workspace-list|workspace-new)\.ts$/,
];

function oftenLoaded(chunks) {
  const isOftenRun = (id) => OFTEN_RUN.some((pattern) => pattern.test(id.replaceAll('\\', '/')));
  const names = new Set(chunks.filter(({ moduleIds }) => moduleIds.some(isOftenRun)).map(({ fileName }) => fileName));
  for (const name of names) {
    for (const imported of chunks.find(({ fileName }) => fileName === name)?.imports ?? []) names.add(imported);
  }
  return names;
}

function compile(source, name) {
  // V8 compiles a function at its first call, unless told otherwise. It accepts bytecode only under the same flags.
  setFlagsFromString('--no-lazy');
  const script = new Script(source, { filename: `kernel/${name}` });
  setFlagsFromString('--lazy');
  return script.createCachedData();
}

/** Wraps each chunk as the function that src/bin/launch.ts calls, and stores its compiled form beside it. */
export function storeBytecode(chunks, folder) {
  const compiled = oftenLoaded(chunks);
  for (const { fileName, code } of chunks) {
    const source = `(function(exports,require,module,__filename,__dirname){${code}\n})`;
    writeFileSync(join(folder, fileName), source);
    writeFileSync(join(folder, `${fileName}.v8`), compiled.has(fileName) ? compile(source, fileName) : '');
  }
}
