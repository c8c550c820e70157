import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { isCheckout } from '../../base/paths.ts';
import { listSome, shellQuote } from '../../base/text.ts';
import { resolveRevision } from '../../git/objects.ts';
import { reposOf } from '../../project/repo-globs.ts';
import { remove } from '../../store/files.ts';
import { createTask, type TaskDraft } from '../create.ts';
import { branchRefs, finishedOn, trunkRefs } from '../files/elsewhere.ts';
import type { Task } from '../files/item.ts';
import { hasItem, isLocalTask, readItem } from '../files/shelf.ts';
import { otherRepos } from '../other-repos.ts';
import type { Ledger } from '../place.ts';
import type { Claim, Claims } from './board.ts';
import { changeClaims } from './exchange.ts';
import { freeze, refuseDiverged } from './freeze.ts';
import { callerOf, HAND_BACK, heldBy, refuseFinished, refuseOthers, renewed } from './holding.ts';
import { refuseEditedAway } from './terms.ts';

const DEFAULT_TTL_MS = 8 * 3_600_000;

interface ClaimRequest {
  /** Default: the identity of the worktree that the ledger was opened in. */
  holder?: string | undefined;
  ttlMs?: number | undefined;
}

async function refuseUnready(ledger: Ledger, task: Task): Promise<void> {
  const { id } = task;
  if (task.criteria.length === 0) {
    const next: Next = `kernel amend ${id} --add-criteria "<what must be true when it is done>"`;
    throw new Failure('unavailable', `${id} has no criteria.`, next);
  }
  const missing = task.blockedBy.find((blocker) => !hasItem(ledger, blocker));
  if (missing) {
    const next: Next = `merge the branch that has it, then: kernel claim ${id}`;
    throw new Failure('unavailable', `${id} is blocked by ${missing}, which is not on this branch.`, next, [
      `If it no longer blocks: kernel amend ${id} --drop-blocked-by ${shellQuote(missing)}`,
    ]);
  }
  const blockers = await Promise.all(task.blockedBy.map((blocker) => readItem(ledger, blocker, 'task')));
  const open = blockers.filter(({ status }) => status === 'open').map((blocker) => blocker.id);
  if (open.length > 0) {
    throw new Failure('unavailable', `${id} is blocked by ${listSome(open)}.`, `kernel claim ${open[0]}`);
  }
  const own = reposOf(ledger.home, task.scope);
  if (task.verify.length > 0 && !own.includes(ledger.home.name)) {
    const folder = ledger.home.repos.find(({ name }) => name === own[0])?.path ?? '<its folder>';
    const next: Next = `kernel -C ${shellQuote(folder)} claim ${id}`;
    throw new Failure('unavailable', `The verifiers of ${id} are checks of another repository.`, next);
  }
}

async function refuseFinishedElsewhere(ledger: Ledger, { id }: Task): Promise<void> {
  const branches = (await finishedOn(ledger, await branchRefs(ledger), [id])).map(({ ref }) =>
    ref.replace(/^refs\/(?:heads|remotes)\//, ''),
  );
  if (branches.length === 0) return;
  const details = ['If that work was abandoned, delete the branch.'];
  throw new Failure('unavailable', `${id} is finished on ${listSome(branches)}.`, 'kernel context', details);
}

/** A claim that says "finished" is needless once the default branch says so too, as every claim fetches that. */
async function spentClaims(ledger: Ledger, claims: Claims): Promise<Claim[]> {
  const [fetched, local] = trunkRefs(ledger);
  const finished = [...claims.values()].filter(({ state }) => state === 'finished');
  const merged = await finishedOn(
    ledger,
    [fetched, local],
    finished.map(({ task }) => task),
  );
  return finished
    .filter(({ task, isLocal }) => merged.some(({ id, ref }) => id === task && (isLocal || ref === fetched)))
    .map((claim) => ({ ...claim, state: 'released' }));
}

async function basesOf(ledger: Ledger, { scope }: Task): Promise<Claim['bases']> {
  const others = otherRepos(ledger, scope)
    .filter(({ path }) => isCheckout(path))
    .map(async ({ name, path }) => ({ repo: name, commit: await resolveRevision({ root: path }, 'HEAD') }));
  return [{ repo: ledger.home.name, commit: ledger.project.repo.head }, ...(await Promise.all(others))];
}

async function take(ledger: Ledger, id: string, { holder: named, ttlMs }: ClaimRequest, isLocalOnly: boolean) {
  const holder = named ?? (await callerOf(ledger));
  let taken: { task: Task; claim: Claim };
  return changeClaims(ledger, {
    isLocalOnly,
    async decide(claims) {
      const task = await readItem(ledger, id, 'task');
      const [earlier, held] = [claims.get(id), heldBy(claims, holder)];
      refuseFinished(task);
      refuseOthers(earlier, holder);
      if (held && held.task !== id) {
        throw new Failure('unavailable', `${holder} holds ${held.task} already.`, 'kernel done', [HAND_BACK]);
      }
      // Claiming again keeps the first freeze, or it would be a way to soften the criteria.
      const own = earlier?.holder === holder ? earlier : undefined;
      if (own) refuseDiverged(ledger, task, own);
      else await refuseEditedAway(ledger, task, earlier);
      if (!isLocalOnly) await refuseFinishedElsewhere(ledger, task);
      await refuseUnready(ledger, task);

      const now = new Date().toISOString();
      const first: Omit<Claim, 'state'> = own ?? {
        task: id,
        holder,
        scope: task.scope,
        criteria: task.criteria,
        verify: task.verify,
        bases: await basesOf(ledger, task),
        since: now,
        expires: now,
        ttlMs: DEFAULT_TTL_MS,
        frozen: freeze(ledger, task, task.scope),
        isPrivate: isLocalTask(ledger, task),
      };
      taken = { task, claim: renewed({ ...first, state: 'held' }, ledger, ttlMs) };
      return [taken.claim, ...(isLocalOnly ? [] : await spentClaims(ledger, claims))];
    },
    finish: () => taken,
  });
}

export async function claimTask(ledger: Ledger, typed: string, request: ClaimRequest = {}) {
  const task = await readItem(ledger, typed, 'task');
  return take(ledger, task.id, request, isLocalTask(ledger, task));
}

const GREEN_GATE = "The branch's gate is green.";

/**
 * Creates a task whose criterion is a green gate, and claims it. Without a docs home it is kept locally. Nobody else
 * knows the task yet, so this needs no network.
 */
export async function startTask(ledger: Ledger, draft: Pick<TaskDraft, 'title' | 'scope'> & ClaimRequest) {
  const isLocal = !ledger.project.docsHome;
  const task = await createTask(ledger, { ...draft, criteria: [GREEN_GATE], isLocal });
  try {
    return await take(ledger, task.id, draft, true);
  } catch (error) {
    remove(task.path);
    throw error;
  }
}
