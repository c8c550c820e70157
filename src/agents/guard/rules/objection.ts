import { Failure } from '../../../base/failure.ts';

/** The guard's rules throw these. The first one ends the judgement. */
export function objection(cause: string, next: string): Failure {
  return new Failure('refused', cause, next);
}

export function skipsHooks(how: string, next = 'run the same command without it, and mend what the checks report') {
  return objection(`${how} keeps the project's git hooks from running.`, next);
}

export function fakesRecord(ref: string): Failure {
  return ref.startsWith('refs/kernel')
    ? objection(`${ref} holds claims or ratifications, which only kernel writes.`, 'kernel claim, log, done or release')
    : objection(`${ref} must mirror the remote: the policy in force is read from there.`, 'git fetch');
}
