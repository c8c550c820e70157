import { shellQuote } from '../../base/text.ts';
import type { Gate } from '../../gate/gate.ts';
import { dirtyPaths } from '../../gate/seal.ts';
import { advanceLocalTrunk } from '../../git/local-trunk.ts';
import { resolveRevision } from '../../git/objects.ts';
import { push, tryPorcelain } from '../../git/porcelain.ts';
import { openRepo } from '../../git/repo.ts';
import { isRecordMessage } from '../assignment.ts';
import { transferFailure } from '../sync.ts';
import { freshTrunk } from './deliver.ts';
import type { Hooks, NamedGate } from './parts.ts';
import { readWork, refusal, refuseFixups, type Work } from './ready.ts';

const ATTEMPTS = 5;

async function headOf({ project }: Gate): Promise<string> {
  return (await openRepo(project.repo.root)).head ?? '';
}

/** Merges what others have put on the docs repository's default branch. Returns the commit that would be pushed. */
async function catchUpDocs(docs: Work): Promise<string> {
  const { repo } = docs.gate.project;
  const base = await freshTrunk(docs);
  const merged = base && (await tryPorcelain(repo, ['merge', '--ff', '--no-edit', '--no-autostash', base.tip]));
  if (base && merged && !merged.ok) {
    if (await resolveRevision(repo, 'MERGE_HEAD')) await tryPorcelain(repo, ['merge', '--abort']);
    const details = [...merged.stdout.split('\n').filter((line) => line.startsWith('CONFLICT')), ...merged.messages];
    throw refusal(`The docs cannot be merged with ${base.name}.`, `git merge ${shellQuote(base.name)}`, details);
  }
  return headOf(docs.gate);
}

/** A checkout that no workspace owns is shared, and whatever else is in it is not this task's to publish. */
async function holdsOtherWork(gate: Gate, record: readonly string[]): Promise<boolean> {
  const { repo, trunk } = gate.project;
  if (repo.branch !== trunk.branch || (await dirtyPaths(repo, record)).length > 0) return true;
  return !(await readWork(gate, record)).commits.every(
    ({ message, parents }) => isRecordMessage(message) || parents.length > 1,
  );
}

/** The docs repository's branch, ready to be pushed; none where it must be left alone. */
export async function prepareDocs(
  { gate }: NamedGate,
  record: string[],
  isOwn: boolean,
  hooks: Hooks,
): Promise<Work[]> {
  if (!isOwn && (await holdsOtherWork(gate, record))) return [];
  const docs = await readWork(gate, record);
  refuseFixups(docs, 'kernel workspace finish');
  const commit = await catchUpDocs(docs);
  if (docs.hasRemote) await hooks.rehearsePush(gate, commit, gate.project.trunk.branch);
  return [docs];
}

/** A docs repository takes direct pushes, so its branch goes straight to its default branch. Returns notes. */
export async function landDocs(docs: Work): Promise<string[]> {
  const { project } = docs.gate;
  const { repo, trunk } = project;
  let commit = await headOf(docs.gate);
  for (let attempt = 1; docs.hasRemote; attempt++) {
    const sent = await push(repo, trunk.remote, [`${commit}:refs/heads/${trunk.branch}`]);
    if (sent.ok) break;
    if (sent.outcome !== 'behind' || attempt === ATTEMPTS) throw transferFailure(trunk.remote, sent);
    commit = await catchUpDocs(docs);
  }
  return advanceLocalTrunk(project, commit);
}
