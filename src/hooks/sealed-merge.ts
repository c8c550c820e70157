import { changeSince } from '../gate/changes.ts';
import type { Gate } from '../gate/gate.ts';
import { readSeal, sealStands } from '../gate/seal.ts';
import { gateStatus } from '../gate/status.ts';
import { isAncestor } from '../git/history.ts';
import { isFixup } from '../messages/generated.ts';
import type { Update } from './push.ts';

/**
 * Whether an update of the default branch is what `finish --merge` may land: a sealed commit that builds on the
 * remote's tip. Nothing that the pusher says counts, and the checks are those of all that the remote lacks.
 */
export async function isSealedMerge(gate: Gate, { commit, remoteOid }: Update): Promise<boolean> {
  const { repo } = gate.project;
  const seal = commit && readSeal(repo, commit);
  if (!seal || !remoteOid || !(await isAncestor(repo, remoteOid, commit))) return false;
  const { range, change } = await changeSince(repo, [remoteOid], { tip: commit, branch: seal.branch });
  return !range.some(({ message }) => isFixup(message)) && sealStands(seal, (await gateStatus(gate, change)).results);
}
