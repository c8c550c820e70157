import { resolve } from 'node:path';

/** Stands for text that only running the command would reveal. */
export const UNKNOWN = '\uFFFD';

/** What a command inherits from the text before it. */
export interface Scope {
  cwd: string;
  /** The variables that the text itself exports. One that it unsets is empty. */
  env: Record<string, string>;
  /** What is known to arrive on stdin. */
  input: string;
}

/** One program that a command line would start, with quotes removed and known variables filled in. */
export interface Call extends Scope {
  /** Without its folder, letter case and `.exe`. Empty for a bare assignment or redirection. */
  program: string;
  args: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
}

export function callOf([name = '', ...args]: readonly string[], { cwd, env, input }: Scope): Call {
  const program = name.toLowerCase().replace(/^.*[\\/]|\.(?:exe|cmd|bat|ps1|[cm]?js)$|(?<=\w)@.*/g, '');
  return { program: program === 'kernel-gate' ? 'kernel' : program, args, cwd, env, input, outputs: [] };
}

export function within<Place extends Scope>(scope: Place, ...folders: string[]): Place {
  return { ...scope, cwd: resolve(scope.cwd, ...folders) };
}

/** Splits `NAME=value` at its first equals sign. */
export function nameAndValue(text: string): [string, string] {
  const at = text.indexOf('=');
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
