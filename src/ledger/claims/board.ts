import * as v from 'valibot';
import { readMessageRefs, swapRefs, writeMessageCommit } from '../../git/message-refs.ts';
import { FORMAT } from '../files/item.ts';
import type { Ledger } from '../place.ts';
import { REFS } from '../remote.ts';

const time = v.pipe(v.string(), v.isoTimestamp());

const claimSchema = v.object({
  task: v.string(),
  /** `finished` stays until the default branch has the task's record. `released` waits to be deleted on the remote. */
  state: v.picklist(['held', 'finished', 'released']),
  holder: v.string(),
  branch: v.optional(v.string()),
  /** The task's scope at the claim, so that amending it takes no repository out of `done`. */
  scope: v.array(v.string()),
  /** As they were frozen, to say what changed and to outlast a release. */
  criteria: v.array(v.string()),
  verify: v.array(v.string()),
  /** The HEAD of each of its repositories at that moment. */
  bases: v.array(v.object({ repo: v.optional(v.string()), commit: v.optional(v.string()) })),
  since: time,
  expires: time,
  ttlMs: v.number(),
  frozen: v.object({ criteria: v.string(), verify: v.string(), definitions: v.string() }),
  /** Its task is kept in this clone alone, so it is never pushed. */
  isPrivate: v.optional(v.boolean()),
  /** The remote's claim that it was made on top of. */
  replaces: v.optional(v.string()),
});
const storedSchema = v.pipe(v.string(), v.parseJson(), v.object({ format: v.literal(FORMAT), claim: claimSchema }));

export type Claim = v.InferOutput<typeof claimSchema>;
export type Claims = Map<string, Claim & { isLocal: boolean }>;

interface Stored {
  claim: Claim;
  oid: string;
}

export interface Board {
  shared: Map<string, Stored>;
  local: Map<string, Stored>;
}

export const UNREADABLE = 'a record that this kernel cannot read';

/** It holds its task until a person releases it, because a newer kernel may have written it. */
function unreadable(task: string): Claim {
  const [since, expires] = [new Date(0).toISOString(), '9999-12-31T00:00:00.000Z'];
  const frozen = { criteria: '', verify: '', definitions: '' };
  const terms = { scope: [], criteria: [], verify: [] };
  return { task, state: 'held', holder: UNREADABLE, ...terms, bases: [], since, expires, ttlMs: 0, frozen };
}

export function isExpired({ state, expires }: Claim): boolean {
  return state === 'held' && Date.parse(expires) <= Date.now();
}

async function readBoard({ home }: Ledger): Promise<Board> {
  const board: Board = { shared: new Map(), local: new Map() };
  for (const { ref, oid, body } of await readMessageRefs(home.repo, [REFS.claims, REFS.localClaims])) {
    const [side, prefix] = ref.startsWith(REFS.claims) ? [board.shared, REFS.claims] : [board.local, REFS.localClaims];
    const task = ref.slice(prefix.length);
    const parsed = v.safeParse(storedSchema, body);
    side.set(task, { oid, claim: parsed.success ? { ...parsed.output.claim, task } : unreadable(task) });
  }
  return board;
}

/** Whether somebody else got to the remote first. The remote decides, so a local change then loses. */
function isBeaten({ shared, local }: Board, task: string): boolean {
  const [theirs, ours] = [shared.get(task), local.get(task)?.claim];
  if (!theirs || !ours || theirs.oid === ours.replaces || isExpired(theirs.claim)) return false;
  return theirs.claim.holder !== ours.holder || theirs.claim.since !== ours.since;
}

export function claimsOn(board: Board): Claims {
  const claims: Claims = new Map();
  for (const [task, { claim }] of board.shared) claims.set(task, { ...claim, isLocal: false });
  for (const [task, { claim }] of board.local) {
    if (isBeaten(board, task)) continue;
    if (claim.state === 'released') claims.delete(task);
    else claims.set(task, { ...claim, isLocal: true });
  }
  return claims;
}

/** The claims as this clone last saw them. It uses no network and writes nothing. */
export async function readClaims(ledger: Ledger): Promise<Claims> {
  return claimsOn(await readBoard(ledger));
}

export async function writeLocally({ home }: Ledger, board: Board, changes: readonly Claim[]): Promise<void> {
  const updates = [];
  for (const change of changes) {
    const { task, state } = change;
    const claim = v.parse(claimSchema, { ...change, replaces: board.shared.get(task)?.oid });
    const to = await writeMessageCommit(home.repo, `${task} ${state}`, JSON.stringify({ format: FORMAT, claim }));
    updates.push({ ref: REFS.localClaims + task, from: board.local.get(task)?.oid, to });
  }
  await swapRefs(home.repo, updates);
}

/** Reads the board, and drops the local changes that the remote has already or that were beaten there. */
export async function settleBoard(ledger: Ledger): Promise<Board & { beaten: string[] }> {
  const board = await readBoard(ledger);
  const beaten = [...board.local.keys()].filter((task) => isBeaten(board, task));
  const spent = [...board.local].filter(([task, { claim, oid }]) => {
    const shared = board.shared.get(task);
    return beaten.includes(task) || (shared ? shared.oid === oid : claim.state === 'released');
  });
  await swapRefs(
    ledger.home.repo,
    spent.map(([task, { oid }]) => ({ ref: REFS.localClaims + task, from: oid, to: undefined })),
  );
  for (const [task] of spent) board.local.delete(task);
  return { ...board, beaten };
}
