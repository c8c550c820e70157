import { decode } from '../../base/text.ts';
import { readObjects } from '../../git/objects.ts';
import { fetchedRef, listRefs } from '../../git/remotes.ts';
import type { Ledger } from '../place.ts';
import { isItem, parseItem } from './item.ts';
import { FOLDERS } from './shelf.ts';

/** Each of the tasks on each of the refs that has it, with its status there. One git process reads them all. */
export async function copiesOn({ home }: Ledger, refs: readonly string[], ids: readonly string[]) {
  const places = refs.flatMap((ref) => ids.map((id) => ({ ref, id })));
  const blobs = await readObjects(
    home.repo,
    places.map(({ ref, id }) => `${ref}:${home.prefix}${FOLDERS.task}/${id}.md`),
  );
  const copies = [];
  for (const [at, place] of places.entries()) {
    const blob = blobs[at];
    const read = blob && (await parseItem('task', place.id, decode(blob.content)));
    if (read) copies.push({ ...place, isFinished: isItem(read) && read.status !== 'open' });
  }
  return copies;
}

export async function finishedOn(ledger: Ledger, refs: readonly string[], ids: readonly string[]) {
  return (await copiesOn(ledger, refs, ids)).filter(({ isFinished }) => isFinished);
}

/** The default branch as last fetched, and the local one. */
export function trunkRefs({ home }: Ledger): [string, string] {
  return [fetchedRef(home.trunk), `refs/heads/${home.trunk.branch}`];
}

/** In one git process: the default branch's folder of decisions, and those of its refs whose tasks are not HEAD's. */
export async function surveyTrunk(ledger: Ledger) {
  const { repo, prefix } = ledger.home;
  const refs = trunkRefs(ledger);
  const folders = [FOLDERS.adr, FOLDERS.task].flatMap((folder) => refs.map((ref) => `${ref}:${prefix}${folder}`));
  const found = await readObjects(repo, [...folders, `HEAD:${prefix}${FOLDERS.task}`]);
  const [fetched, local, ...tasks] = found.map((object) => (object?.type === 'tree' ? object.oid : undefined));
  return { decisions: fetched ?? local, differing: refs.filter((_, at) => tasks[at] && tasks[at] !== tasks.at(-1)) };
}

export async function branchRefs({ home }: Ledger): Promise<string[]> {
  const refs = await listRefs(home.repo, ['refs/heads', `refs/remotes/${home.trunk.remote}`]);
  return refs.filter(({ target }) => !target).map(({ ref }) => ref);
}
