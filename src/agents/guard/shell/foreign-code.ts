import type { Call } from './call.ts';
import { Options } from './options.ts';
import { readScript } from './read-script.ts';

const INTERPRETER = /^(?:python[\d.]*|node(?:js)?|bun|deno|tsx|ruby|perl|php)$/;
const STARTS_PROGRAMS = /\b(?:system|popen|Popen|spawn\w*|exec\w*|check_\w+|(?:subprocess|pexpect)\.\w+|Command)\b/;
const WRITES_FILES =
  /\b(?:write\w*|append\w*|unlink\w*|rm(?:dir|tree)?(?:Sync)?|remove\w*|rename\w*|chmod\w*|truncate\w*|delete|file_put_contents)\b/i;
const FILE_NAMED = /(['"])([^'"\s]{3,300})\1(?!\s*\)\s*\.read|\s*,\s*['"](?:rb?|utf-?8)['"])/g;

/** The program text that an interpreter gets on its command line or on stdin. */
function inlineCode({ program, args, input }: Call): string {
  if (!INTERPRETER.test(program)) return '';
  const valued = '-c -e -E --eval';
  const options = new Options(args, { valued: program === 'node' ? `${valued} -p --print` : `${valued} -r` });
  return [...options.values(`${valued} -p --print -r`), options.operands.every((arg) => arg === '-') ? input : ''].join(
    '\n',
  );
}

/** The git and kernel commands in text whose syntax is another language's: each up to its closing quote. */
export function commandsNamedIn(text: string, call: Call): Call[] {
  const joined = text.replace(/['"]\s*,\s*\[?\s*['"]/g, ' ');
  const named = [...joined.matchAll(/(['"]?)(?:[\w./-]{0,200}\/)?\b((?:git|kernel) .*)/g)];
  return named.flatMap(([, quote, rest = '']) => {
    const command = quote ? rest.split(quote, 1)[0] : rest;
    return readScript(command ?? '', { ...call, input: '' });
  });
}

/** What a one-line program would start, going by its text. */
export function startedByCode(call: Call): Call[] {
  const starting = inlineCode(call)
    .split('\n')
    .filter((line) => STARTS_PROGRAMS.test(line));
  return starting.flatMap((line) => commandsNamedIn(line.slice(line.search(STARTS_PROGRAMS)), call));
}

/** The paths that a one-line program names, where it writes at all. */
export function writtenByCode(call: Call): string[] {
  const code = inlineCode(call).replace(/\bstd(?:out|err)\.write\b/g, '');
  const writes = WRITES_FILES.test(code) || /,\s*['"][wa]b?\+?['"]/.test(code);
  return writes ? [...code.matchAll(FILE_NAMED)].map(([, , path = '']) => path) : [];
}
