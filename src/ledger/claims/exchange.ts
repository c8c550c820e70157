import { setTimeout as sleep } from 'node:timers/promises';
import { swapRefs } from '../../git/message-refs.ts';
import type { Transfer } from '../../git/porcelain.ts';
import { fetchedRef } from '../../git/remotes.ts';
import { exclusively, type Ledger } from '../place.ts';
import { DECISIONS_REFSPEC, describeMiss, fetchRefs, pushRefs, REFS } from '../remote.ts';
import { type Board, type Claim, type Claims, claimsOn, settleBoard, writeLocally } from './board.ts';

const MOST_PUSHES = 5;

interface Exchange<Result> {
  /** The claims to write. It throws to refuse, and is asked again when somebody else was faster. */
  decide(claims: Claims): Claim[] | Promise<Claim[]>;
  /** Runs once the claims are written, before any other process of this clone can change them. */
  finish(): Result | Promise<Result>;
  /** Leaves the remote alone. The next exchange that reaches it takes the change along. */
  isLocalOnly?: boolean | undefined;
}

interface Exchanged {
  /** Says that the remote does not have the change, and why. */
  notice: string | undefined;
  /** The remote has the change. */
  isShared: boolean;
}

function fetchClaims(ledger: Ledger): Promise<Transfer | undefined> {
  const { trunk } = ledger.home;
  // The default branch tells which tasks are finished. As a pattern, it may be missing on the remote.
  const defaultBranch = `+refs/heads/${trunk.branch}*:${fetchedRef(trunk)}*`;
  return fetchRefs(ledger, [`+${REFS.claims}*:${REFS.claims}*`, DECISIONS_REFSPEC, defaultBranch]);
}

/** Pushes each local change on the condition that the remote's ref is still the one that was fetched. */
async function publish(ledger: Ledger, { shared, local }: Board): Promise<Transfer | undefined> {
  const updates = [...local]
    .filter(([, { claim }]) => !claim.isPrivate)
    .map(([task, { claim, oid }]) => ({
      ref: REFS.claims + task,
      from: shared.get(task)?.oid,
      to: claim.state === 'released' ? undefined : oid,
    }));
  if (updates.length === 0) return undefined;
  const pushed = await pushRefs(
    ledger,
    updates.map(({ ref, to = '' }) => `${to}:${ref}`),
    updates.map(({ ref, from = '' }) => `--force-with-lease=${ref}:${from}`),
  );
  if (pushed.ok) await swapRefs(ledger.home.repo, updates);
  return pushed;
}

/** Returns the last transfer, which says whether the remote has the changes; undefined where none was tried. */
async function exchange(ledger: Ledger, { decide, isLocalOnly }: Exchange<unknown>): Promise<Transfer | undefined> {
  let fetched = isLocalOnly ? undefined : await fetchClaims(ledger);
  let board = await settleBoard(ledger);
  let tasks: string[] | undefined;
  for (let pushes = 1; ; pushes++) {
    if (!tasks || board.beaten.some((task) => tasks?.includes(task))) {
      const changes = await decide(claimsOn(board));
      tasks = changes.map(({ task }) => task);
      await writeLocally(ledger, board, changes);
      board = await settleBoard(ledger);
    }
    if (!fetched || fetched.outcome === 'offline') return fetched;
    const pushed = await publish(ledger, board);
    if (pushed?.outcome === 'offline') return pushed;
    // Forges word a lost race in many ways, so only another look tells it from a refusal.
    if (pushed && !pushed.ok) fetched = await fetchClaims(ledger);
    board = await settleBoard(ledger);
    if (!pushed || pushed.ok) return pushed ?? fetched;
    if (board.beaten.length > 0) continue;
    if (pushes >= (pushed.outcome === 'behind' ? MOST_PUSHES : 2)) return pushed;
    await sleep(50 * pushes);
  }
}

/** Changes claims by compare-and-swap: on the remote where it answers, else in this clone alone. */
export function changeClaims<Result extends object>(ledger: Ledger, request: Exchange<Result>) {
  return exclusively(ledger, async (): Promise<Result & Exchanged> => {
    const last = await exchange(ledger, request);
    const notice =
      last?.ok === false
        ? `${describeMiss(ledger, last)}, so this is local: other clones do not see it yet.`
        : undefined;
    return { ...(await request.finish()), notice, isShared: last?.ok === true };
  });
}
