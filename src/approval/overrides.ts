import { Failure } from '../base/failure.ts';
import { fingerprint } from '../base/hash.ts';
import { type CommandLine, thisCommand } from '../base/next.ts';
import { suggestion } from '../base/suggest.ts';
import type { Repo } from '../git/repo.ts';
import { timeStamp } from '../store/records.ts';
import { repoState } from '../store/state.ts';
import { indent, warn } from '../terminal/output.ts';
import { confirm, type Signature } from './person.ts';
import { OVERRIDE_COMMAND, type Refusal, Refused } from './refusal.ts';

export const GRANT_MINUTES = 15;

export interface Attempt {
  action: string;
  branch: string | undefined;
  refusals: readonly Refusal[];
  at: number;
  retry: CommandLine;
}

export interface Override extends Signature, Pick<Refusal, 'name' | 'subjects' | 'title' | 'isLasting'> {
  action: string;
  branch: string | undefined;
  reason: string;
}

function attemptName(repo: Repo): string {
  return `refused/${fingerprint(repo.gitDir)}`;
}

export function lastRefusedAttempt(repo: Repo): Attempt | undefined {
  return repoState(repo).read(attemptName(repo));
}

/** The overrides that were used, oldest first. */
export function usedOverrides(repo: Repo): Override[] {
  return repoState(repo).readAll('overrides');
}

/** Tells whether a person has let this content through for good. */
export function allowedForGood(repo: Repo): (name: string, subject: string) => boolean {
  let allowed: Set<string> | undefined;
  return (name, subject) => {
    allowed ??= new Set(
      usedOverrides(repo).flatMap((used) => (used.isLasting ? used.subjects.map((one) => `${used.name} ${one}`) : [])),
    );
    return allowed.has(`${name} ${subject}`);
  };
}

function isOpen(grant: Override | undefined): grant is Override {
  return grant !== undefined && Date.now() - Date.parse(grant.at) <= GRANT_MINUTES * 60_000;
}

export function hasOpenGrant(repo: Repo): boolean {
  return repoState(repo).readAll<Override>('grants').some(isOpen);
}

function findGrant(repo: Repo, action: string, refusal: Refusal): string | undefined {
  const state = repoState(repo);
  return state.list('grants').find((name) => {
    const grant = state.read<Override>(name);
    if (!isOpen(grant) || grant.action !== action || grant.name !== refusal.name) return false;
    const granted = new Set(grant.subjects);
    return refusal.subjects.every((subject) => granted.has(subject));
  });
}

/**
 * Throws unless a person has lifted every refusal, and remembers the attempt for `kernel override`. Returns the
 * grants that it relied on, for `spendGrants` once the whole action is let through.
 */
export function enforce(repo: Repo, action: string, refusals: readonly Refusal[], branch = repo.branch): string[] {
  const grants = refusals.map((refusal) => findGrant(repo, action, refusal));
  const standing = refusals.filter((_, index) => !grants[index]);
  if (standing.length === 0) return grants.flatMap((grant) => grant ?? []);
  repoState(repo).write<Attempt>(attemptName(repo), {
    action,
    branch,
    refusals: standing,
    at: Date.now(),
    retry: thisCommand(),
  });
  throw new Refused(action, standing, true);
}

export function spendGrants(repo: Repo, grants: readonly string[]): void {
  const state = repoState(repo);
  for (const name of new Set(grants)) {
    const grant = state.read<Override>(name);
    // Of two processes that rely on one grant, only one can delete it.
    if (!grant || !state.delete(name)) {
      throw new Failure('refused', 'The override was used by another attempt.', thisCommand());
    }
    state.write(name.replace('grants/', 'overrides/'), grant);
    warn(`"${grant.name}" was overridden by ${grant.by}: ${grant.reason}`);
  }
}

/** Asks a person to lift one refusal of an attempt: the named one, else the first. */
export async function grantOverride(repo: Repo, attempt: Attempt, reason: string, name?: string): Promise<Override> {
  const { action, branch, refusals } = attempt;
  const refusal = refusals.find((one) => name === undefined || one.name === name);
  if (!refusal) {
    const names = refusals.map((one) => one.name);
    throw new Failure('usage', `No refusal is named "${name}".${suggestion(name ?? '', names)}`, OVERRIDE_COMMAND);
  }
  const { subjects, title, isLasting } = refusal;
  const signed = await confirm(repo, OVERRIDE_COMMAND, `Override "${refusal.name}" for one ${action}?`, [
    title,
    ...indent(refusal.details.slice(-12)),
    `Reason: ${reason}`,
    `It holds once, for this content, for ${GRANT_MINUTES} minutes. All other checks still apply.`,
  ]);
  const grant: Override = { name: refusal.name, subjects, title, isLasting, action, branch, reason, ...signed };
  const state = repoState(repo);
  state.write(`grants/${timeStamp()}-${process.pid}`, grant);
  const others = refusals.filter((one) => one !== refusal);
  if (others.length > 0) state.write<Attempt>(attemptName(repo), { ...attempt, refusals: others });
  else state.delete(attemptName(repo));
  return grant;
}

export function requireReason(reason: string): void {
  if (!reason.trim()) throw new Failure('usage', 'An override needs a reason.', OVERRIDE_COMMAND);
}

/** Runs `attempt`. Given a reason, a refusal makes it ask a person to lift one, and run once more. */
export async function withOverride<T>(repo: Repo, reason: string | undefined, attempt: () => Promise<T>): Promise<T> {
  if (reason === undefined) return attempt();
  requireReason(reason);
  try {
    return await attempt();
  } catch (error) {
    const refused = error instanceof Refused && lastRefusedAttempt(repo);
    if (!refused) throw error;
    await grantOverride(repo, refused, reason);
    return attempt();
  }
}
