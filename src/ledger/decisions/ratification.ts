import * as v from 'valibot';
import { asFailure } from '../../base/failure.ts';
import { fingerprint } from '../../base/hash.ts';
import { readObjects } from '../../git/objects.ts';
import { listRefs } from '../../git/remotes.ts';
import { git } from '../../git/run.ts';
import type { SignatureCheck } from '../../git/signing.ts';
import { repoState } from '../../store/state.ts';
import { type Adr, FORMAT } from '../files/item.ts';
import type { Ledger } from '../place.ts';
import { DECISIONS_REFSPEC, fetchRefs, REFS } from '../remote.ts';

const statementSchema = v.object({
  format: v.literal(FORMAT),
  verdict: v.picklist(['accepted', 'rejected']),
  /** The `contentOf` the decision that it was given for. */
  content: v.string(),
  by: v.string(),
  at: v.string(),
  reason: v.optional(v.string()),
  publicKey: v.optional(v.string()),
});

export type Statement = v.InferOutput<typeof statementSchema>;

/** A statement, and the signed commit object whose message it is. It names no commit, so any merge keeps it. */
export type Ratification = Statement & { commit: string };

/** All that makes a decision bind. Its title and body may be reworded. */
export function contentOf({ id, scope, constraint, supersedes, enforcedBy }: Adr): string {
  return fingerprint([id, scope, constraint, supersedes, enforcedBy]);
}

export function parseRatification(commit: string): Ratification[] {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), statementSchema), commit.trimEnd().split('\n').at(-1));
  return parsed.success ? [{ ...parsed.output, commit }] : [];
}

/** The ratifications that came as refs, which is how they arrive before their file does. */
export async function readRatifications({ home }: Ledger): Promise<Ratification[]> {
  const refs = await listRefs(home.repo, [REFS.decisions, REFS.fetchedDecisions]);
  const commits = await readObjects(home.repo, [...new Set(refs.map(({ oid }) => oid))]);
  return commits.flatMap((commit) => parseRatification(commit?.content.toString() ?? ''));
}

/** For what only saves time or comes again: a command that reads must work where nothing can be written. */
async function ifWritable(write: () => unknown): Promise<void> {
  try {
    await write();
  } catch (error) {
    if (asFailure(error).kind === 'interrupted') throw error;
  }
}

/** Checks a signature once for each clone, unless `isFresh`. */
export async function signerOf({ home }: Ledger, { commit, publicKey }: Ratification, isFresh = false) {
  const [state, name] = [repoState(home.repo), `ratifications/${fingerprint(commit)}`];
  const known = isFresh ? undefined : state.read<SignatureCheck>(name);
  if (known) return known;
  const checked = (await import('../../git/signing.ts')).checkSignature(commit, publicKey);
  if (checked.key && !isFresh) await ifWritable(() => state.write(name, checked));
  return checked;
}

export function fetchRatifications(ledger: Ledger) {
  return fetchRefs(ledger, [DECISIONS_REFSPEC]);
}

/** Once for each clone: fetches the ratifications, and has every later `git fetch` bring the new ones. */
export async function followRatifications(ledger: Ledger): Promise<void> {
  const { repo, trunk } = ledger.home;
  const state = repoState(repo);
  if (state.read('follows-ratifications') === trunk.remote) return;
  await ifWritable(async () => {
    if (!(await fetchRatifications(ledger))) return;
    const setting = [`remote.${trunk.remote}.fetch`, DECISIONS_REFSPEC, DECISIONS_REFSPEC];
    await git(repo, ['config', '--replace-all', '--fixed-value', ...setting]);
    state.write('follows-ratifications', trunk.remote);
  });
}
