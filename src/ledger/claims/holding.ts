import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import { formatTime } from '../../base/time.ts';
import type { Task } from '../files/item.ts';
import { hasItem, readItem } from '../files/shelf.ts';
import { identityOf, sharedIdentity } from '../identity.ts';
import type { Ledger } from '../place.ts';
import { type Claim, type Claims, isExpired, readClaims } from './board.ts';

export const HAND_BACK = 'To hand it back instead: kernel release --reason "<why>"';

/** In a workspace that holds a task in its own name, whoever works there acts for it. */
export function callerAmong({ project }: Ledger, claims: Claims): string {
  const shared = sharedIdentity(project.repo);
  return shared && heldBy(claims, shared) ? shared : identityOf(project.repo);
}

/** The same, reading the claims only where they can matter. */
export async function callerOf(ledger: Ledger): Promise<string> {
  const [own, shared] = [identityOf(ledger.project.repo), sharedIdentity(ledger.project.repo)];
  return shared && shared !== own ? callerAmong(ledger, await readClaims(ledger)) : own;
}

/** An expired claim is still its holder's until somebody else takes the task. */
export function heldBy(claims: Claims, holder: string) {
  return [...claims.values()].find((claim) => claim.holder === holder && claim.state === 'held');
}

export function renewed(claim: Claim, { project }: Ledger, ttlMs = claim.ttlMs): Claim {
  return { ...claim, branch: project.repo.branch, ttlMs, expires: new Date(Date.now() + ttlMs).toISOString() };
}

export function describeClaim(claim: Claim): string {
  const { state, holder, branch, expires } = claim;
  const where = branch ? ` on the branch ${branch}` : '';
  if (state === 'finished') return `finished by ${holder}${where}`;
  return `held by ${holder}${where}${isExpired(claim) ? ', expired' : ' until'} ${formatTime(expires)}`;
}

function unavailable(claim: Claim): Failure {
  const wayOut = `If that work was abandoned, a person can run: kernel release ${claim.task} --reason "<why>"`;
  return new Failure('unavailable', `${claim.task} is ${describeClaim(claim)}.`, 'kernel context', [wayOut]);
}

export function refuseOthers(claim: Claim | undefined, holder: string): void {
  if (claim && claim.holder !== holder && !isExpired(claim)) throw unavailable(claim);
}

export function requireOwn(claims: Claims, id: string, holder: string): Claim {
  const claim = claims.get(id);
  refuseOthers(claim, holder);
  if (claim?.holder === holder) return claim;
  throw new Failure('unavailable', `${holder} does not hold ${id}.`, `kernel claim ${id}`);
}

export function refuseFinished({ id, status }: Task): void {
  if (status !== 'open') throw new Failure('unavailable', `${id} is ${status} already.`, 'kernel context');
}

/** The caller's claim, with its task where this worktree has the file. It uses no network. */
export async function currentClaim(ledger: Ledger, holder?: string) {
  const claims = await readClaims(ledger);
  const claim = heldBy(claims, holder ?? callerAmong(ledger, claims));
  if (!claim) return undefined;
  return { claim, task: hasItem(ledger, claim.task) ? await readItem(ledger, claim.task, 'task') : undefined };
}

export function holdsNothing(holder: string): Failure {
  return new Failure('unavailable', `${holder} holds no task.`, 'kernel claim <an id from kernel context>');
}

/** The task that was named, or else the one that the caller holds. */
export async function namedOrHeld(ledger: Ledger, typed: string | undefined, holder: string): Promise<Task> {
  if (typed !== undefined) return readItem(ledger, typed, 'task');
  const current = await currentClaim(ledger, holder);
  if (!current) throw holdsNothing(holder);
  if (current.task) return current.task;
  const { task, branch } = current.claim;
  throw new Failure(
    'unavailable',
    `You claimed ${task} on ${branch}, and its file is not on this branch.`,
    `git switch ${shellQuote(branch ?? '-')}`,
    [HAND_BACK],
  );
}
