import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { lines } from '../../base/text.ts';
import { type ProgramRequest, runProgram } from '../run-program.ts';
import { withoutPasswords } from './server-url.ts';

export const OWN_COMMANDS = 'give workspace.database "create" and "drop" commands in kernel.json';

export interface ClientCall extends ProgramRequest {
  /** The Debian package that has the program. */
  comesWith: string;
  args: readonly string[];
}

/** Runs one database client program and returns its trimmed output. */
export type Client = (call: Omit<ClientCall, 'cwd'>) => Promise<string>;

/** `cause` heads the failure of any call, and the password in `url` is kept out of it. */
export function clientFor(cwd: string, url: string | undefined, cause: string): Client {
  return async ({ comesWith, ...call }) => {
    const { isOk, isMissing, stdout, stderr } = await runProgram({ ...call, cwd });
    if (isOk) return stdout.trim();
    if (isMissing) {
      throw new Failure('environment', cause, retryAfter(`install ${comesWith}, or ${OWN_COMMANDS}`), [
        `${call.args[0]} is not on PATH.`,
      ]);
    }
    throw new Failure(
      'environment',
      cause,
      retryAfter('mend that'),
      lines(withoutPasswords(stderr, [url])).slice(0, 10),
    );
  };
}

export function noSource(database: string): Failure {
  const cause = `The server has no database ${database} to copy.`;
  return new Failure('environment', cause, retryAfter('create the development database'));
}
