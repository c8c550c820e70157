import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { errorCode, Failure } from '../base/failure.ts';
import { type Next, retryAfter } from '../base/next.ts';
import { isInside } from '../base/paths.ts';
import { shellQuote } from '../base/text.ts';
import { workEnvironment } from './environment.ts';
import type { Member, Workspace } from './record.ts';

/** Runs a program at the user's terminal, and returns its exit code. `quiet` sends its stdout to stderr. */
export function execIn(workspace: Workspace, member: Member, [program = '', ...args]: string[], quiet: boolean) {
  return new Promise<number>((resolve, reject) => {
    const cwd = isInside(process.cwd(), member.root) ? process.cwd() : member.root;
    const env = { ...workEnvironment(workspace, member), PWD: cwd };
    // sh finds npm's .cmd shims on Windows, and leaves the arguments as they are.
    const [file, words] =
      process.platform === 'win32' ? ['sh', ['-c', '"$0" "$@"', program, ...args]] : [program, args];
    const child = spawn(file, words, { cwd, env, stdio: ['inherit', quiet ? 2 : 'inherit', 'inherit'] });
    // A terminal sends Ctrl-C to the child itself, and many servers take a second one as "stop at once".
    process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'));
    for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
    child.on('exit', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
    child.on('error', (error) => {
      const next: Next = /\s/.test(program)
        ? `kernel workspace exec ${workspace.name} -- sh -c ${shellQuote(program)}`
        : retryAfter("install it or the project's packages");
      const cause = errorCode(error) === 'ENOENT' ? 'There is no program' : 'This is not a program that can be run:';
      reject(new Failure('environment', `${cause} "${program}".`, next));
    });
  });
}
