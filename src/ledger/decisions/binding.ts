import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import type { Requirement } from '../../gate/gate.ts';
import { readTreeFiles } from '../../git/folder-files.ts';
import { readObjects } from '../../git/objects.ts';
import { globsIn } from '../../project/repo-globs.ts';
import { surveyTrunk } from '../files/elsewhere.ts';
import { type Adr, isItem, NEWER_FORMAT, parseItem } from '../files/item.ts';
import { FOLDERS, readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { contentOf, fetchRatifications, followRatifications, readRatifications } from './ratification.ts';
import { type Decision, judgeEach, withSuperseded } from './standing.ts';

async function adrsIn({ home }: Ledger, tree: string | undefined): Promise<Adr[]> {
  const files = tree ? await readTreeFiles(home.repo, tree) : [];
  const named = files.filter(({ name }) => /^adr-.*\.md$/i.test(name));
  const read = await Promise.all(named.map(async ({ name, text }) => parseItem('adr', name, text)));
  const newer = read.find((one) => !isItem(one) && one.message === NEWER_FORMAT);
  if (newer)
    throw new Failure(
      'environment',
      `A newer kernel wrote ${newer.path}, which may bind.`,
      retryAfter('upgrade kernel'),
    );
  return read.filter((one): one is Adr => isItem(one) && one.type === 'adr');
}

/**
 * What binds by the first version of the decisions, which is the default branch's, and what each later version adds
 * to it. So a branch can add a decision, and lifts none by deleting, editing or superseding it.
 */
async function bindingAmong(ledger: Ledger, versions: readonly Adr[][], isFresh: boolean) {
  const sent = await readRatifications(ledger);
  const [first = [], ...later] = await Promise.all(versions.map((adrs) => judgeEach(ledger, adrs, sent, isFresh)));
  const binding = (decisions: Decision[]) => withSuperseded(decisions).filter((one) => one.standing === 'accepted');
  const settled = binding(first);
  const decided = new Set(first.filter(({ standing }) => standing !== 'proposed').map(contentOf));
  const added = later.flatMap((own) => binding([...first, ...own]).filter((one) => !decided.has(contentOf(one))));
  return { settled, added: [...new Map(added.map((decision) => [contentOf(decision), decision])).values()] };
}

/** The decisions that bind this worktree. One that the default branch has accepted binds an older branch too. */
export async function bindingDecisions(ledger: Ledger, trunkTree: string | undefined, onDisk: readonly Adr[]) {
  const onTrunk = await adrsIn(ledger, trunkTree);
  if (onTrunk.length + onDisk.length === 0) return [];
  await followRatifications(ledger);
  const { settled, added } = await bindingAmong(ledger, [onTrunk, [...onDisk]], false);
  return withSuperseded([...settled, ...added]).filter(({ standing }) => standing === 'accepted');
}

/** The decisions that bind by the default branch, and that a change to these files of `tree` deletes or voids. */
export async function liftedDecisions(ledger: Ledger, tree: string, changed: readonly string[]) {
  const { repo, prefix } = ledger.home;
  const [trunk, [folder]] = await Promise.all([
    surveyTrunk(ledger),
    readObjects(repo, [`${tree}:${prefix}${FOLDERS.adr}`]),
  ]);
  const binding = await bindingDecisions(ledger, trunk.decisions, []);
  const after = await adrsIn(ledger, folder?.type === 'tree' ? folder.oid : undefined);
  const judged = await judgeEach(ledger, after, await readRatifications(ledger));
  const kept = judged.filter(({ standing }) => standing !== 'proposed').map(contentOf);
  return binding
    .map((decision) => ({ ...decision, path: `${prefix}${FOLDERS.adr}/${decision.path}` }))
    .filter((decision) => changed.includes(decision.path) && !kept.includes(contentOf(decision)));
}

/** `trees` are versions of the decisions' folder, the default branch's first. */
export async function requirementsOf(ledger: Ledger, trees: readonly (string | undefined)[], isVerifying: boolean) {
  const { repos, name } = ledger.home;
  // Scopes are paths of code, and a docs repository has none.
  if (repos.length > 0 && name === undefined) return [];
  const [committed, onDisk] = await Promise.all([
    Promise.all([...new Set(trees)].map((tree) => adrsIn(ledger, tree))),
    isVerifying ? undefined : readShelf(ledger, 'adr'),
  ]);
  const versions = [...committed, onDisk?.items ?? []];
  if (!versions.flat().some(({ enforcedBy }) => enforcedBy.length > 0)) return [];
  await (isVerifying ? fetchRatifications(ledger) : followRatifications(ledger));

  const { settled, added } = await bindingAmong(ledger, versions, isVerifying);
  return [...settled, ...added].flatMap((decision) => {
    const { id, enforcedBy } = decision;
    const scope = [...globsIn(ledger.home, decision.scope, name)];
    if (scope.length === 0) return [];
    return enforcedBy.map((check): Requirement => ({ check, scope, by: id, isSettled: settled.includes(decision) }));
  });
}
