import { fetch, push, type Transfer } from '../git/porcelain.ts';
import { hasRemote } from '../git/remotes.ts';
import type { Ledger } from './place.ts';

export const REFS = {
  /** The remote's claims, as last fetched or pushed. */
  claims: 'refs/kernel/claims/',
  /** Changes to claims that the remote does not have. */
  localClaims: 'refs/kernel/local-claims/',
  /** The ratifications signed in this clone, and all of them on the remote. */
  decisions: 'refs/kernel/decisions/',
  fetchedDecisions: 'refs/kernel/fetched-decisions/',
} as const;

export const DECISIONS_REFSPEC = `+${REFS.decisions}*:${REFS.fetchedDecisions}*`;

const QUICKLY = { silenceMs: 15_000, env: { GIT_TERMINAL_PROMPT: '0' } };

/** Undefined where the project has no remote. */
export async function fetchRefs({ home }: Ledger, refspecs: readonly string[]): Promise<Transfer | undefined> {
  if (!(await hasRemote(home.repo, home.trunk.remote))) return undefined;
  const flags = ['--prune', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'];
  return fetch(home.repo, home.trunk.remote, refspecs, { ...QUICKLY, flags });
}

/** These refs hold none of the project's files, so a pre-push hook that runs its tests has nothing to judge. */
export function pushRefs({ home }: Ledger, refspecs: readonly string[], leases: readonly string[] = []) {
  const flags = ['--no-verify', '--no-follow-tags', '--recurse-submodules=no', ...leases];
  return push(home.repo, home.trunk.remote, refspecs, { ...QUICKLY, flags });
}

/** Why a transfer did not go through, as the start of a sentence. */
export function describeMiss({ home }: Ledger, { outcome, messages }: Transfer): string {
  if (outcome === 'offline') return `${home.trunk.remote} cannot be reached (offline)`;
  return `${home.trunk.remote} refused (${messages.find((line) => /^(?:remote|error|fatal):/.test(line)) ?? outcome})`;
}
