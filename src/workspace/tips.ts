import { readRefs } from '../git/refs.ts';
import { fetchedRef } from '../git/remotes.ts';
import { type Member, sourceOf } from './record.ts';

/** With one git call: where each of these branches is, here and as last fetched, and where the default branch is. */
export async function readTips(member: Member, branches: readonly string[]) {
  const { trunk } = member;
  const namesOf = (branch: string) => [`refs/heads/${branch}`, fetchedRef({ ...trunk, branch })];
  const refs = await readRefs(sourceOf(member), [trunk.branch, ...branches].flatMap(namesOf));
  return (branch: string) => {
    const [tip, remoteTip, localTrunk, trunkTip = localTrunk] = [branch, trunk.branch]
      .flatMap(namesOf)
      .map((name) => refs.get(name));
    return { tip, remoteTip, trunkTip };
  };
}
