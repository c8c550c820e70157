import * as v from 'valibot';
import { Failure } from '../../base/failure.ts';
import { retryAfter, thisCommand } from '../../base/next.ts';
import { lines } from '../../base/text.ts';
import { type ProgramRequest, runProgram } from '../run-program.ts';

/** A pull or merge request. */
export interface Request {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  /** The last commit that it has of the branch. Work after that commit is not merged with it. */
  head: string;
  base: string;
  body: string;
}

export interface Draft {
  branch: string;
  base: string;
  title: string;
  body: string;
}

export interface ForgeApi {
  /** The requests from this repository's own branch of that name, newest first. */
  list(branch: string): Promise<Request[]>;
  /** Returns the new request's URL. */
  open(draft: Draft): Promise<string>;
  setBody(request: Request, body: string): Promise<void>;
}

export const PATIENCE_MS = 30_000;

export function forgeFailure(cause: string, details: string[], login: string): Failure {
  return new Failure('environment', cause, retryAfter(`see to that (${login})`), details);
}

export function parseAnswer<Schema extends v.GenericSchema>(schema: Schema, text: string, from: string) {
  const answer = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  if (answer.success) return answer.output as v.InferOutput<Schema>;
  throw new Failure('environment', `${from} gave an answer that kernel cannot read.`, thisCommand(), [
    answer.issues[0].message.slice(0, 200),
  ]);
}

/** Runs gh or glab, and returns what it prints. */
export async function runForgeProgram(request: ProgramRequest & { args: readonly string[] }): Promise<string> {
  const { isOk, stdout, stderr } = await runProgram({ ...request, timeoutMs: PATIENCE_MS });
  if (isOk) return stdout.trim();
  const [program] = request.args;
  const details = lines(stderr)
    .map((line) => line.trim())
    .filter(Boolean);
  throw forgeFailure(`${request.args.slice(0, 3).join(' ')} failed.`, details.slice(-10), `${program} auth status`);
}
