import { Failure } from '../../../base/failure.ts';
import { type Next, retryAfter } from '../../../base/next.ts';

export const USUALLY_PROTECTED = ['main', 'master'];

/** The guard's rules throw these. The first one ends the judgement. */
export function objection(cause: string, next: Next): Failure {
  return new Failure('refused', cause, next);
}

export function skipsHooks(how: string, next = retryAfter('leave that out')) {
  return objection(`${how} keeps the project's git hooks from running.`, next);
}

export function fakesRecord(ref: string): Failure {
  return ref.startsWith('refs/kernel')
    ? objection(`${ref} holds claims or ratifications, which only kernel writes.`, 'kernel context')
    : objection(`${ref} must mirror the remote: the policy in force is read from there.`, 'git fetch');
}
