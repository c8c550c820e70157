import { Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { fetch, type Transfer } from '../git/porcelain.ts';
import { hasRemote } from '../git/remotes.ts';
import { type Member, sourceOf } from './record.ts';

/** For a push in the clean-up: a hook's user is waiting, and did not ask for it. */
export const PUSH_SILENCE_MS = 30_000;

/** Brings the default branch and these others up to date. Undefined where there is no remote. */
export async function fetchBranches(
  member: Pick<Member, 'source' | 'trunk'>,
  branches: readonly string[],
): Promise<Transfer | undefined> {
  const { remote, branch } = member.trunk;
  if (!(await hasRemote(sourceOf(member), remote))) return undefined;
  // Unlike a plain name, a pattern is no error where the remote lacks the branch, and prunes what is gone.
  const refspecs = [...new Set([branch, ...branches])].map(
    (name) => `+refs/heads/${name}*:refs/remotes/${remote}/${name}*`,
  );
  return fetch(sourceOf(member), remote, refspecs, { flags: ['--prune', '--no-write-fetch-head'] });
}

export function whyNotFetched({ trunk }: Pick<Member, 'trunk'>, { outcome, messages }: Transfer): string {
  return outcome === 'offline'
    ? `${trunk.remote} could not be reached`
    : `the fetch from ${trunk.remote} failed (${messages.find((line) => /^(?:fatal|error):/.test(line)) ?? messages[0]})`;
}

export function transferFailure(remote: string, { outcome, messages }: Transfer): Failure {
  if (outcome === 'offline') {
    return new Failure('environment', `${remote} could not be reached.`, retryAfter('wait until it can be'), messages);
  }
  return new Failure('refused', `The exchange with ${remote} was refused.`, retryAfter('mend that'), messages);
}
