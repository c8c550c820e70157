import { resolveRevision } from '../../git/objects.ts';
import { askGit } from '../../git/run.ts';
import { keepWork } from '../clean/keep-work.ts';
import type { Member, Workspace } from '../record.ts';

/** Differs after any edit or commit of a tracked file. */
export async function trackedState({ root, base }: Member): Promise<string> {
  return (await askGit({ root }, ['diff-index', '--patch', '--binary', base, '--'])) ?? '';
}

/** A setup can take minutes, and somebody may have begun to work meanwhile. Returns where that work now is. */
export async function keepEditsSince(workspace: Workspace, before: ReadonlyMap<Member, string>): Promise<string[]> {
  const notes: string[] = [];
  for (const [member, state] of before) {
    if ((await trackedState(member)) === state) continue;
    const { ref } = await keepWork(workspace, member, await resolveRevision({ root: member.root }, 'HEAD'));
    notes.push(`Files of ${member.name} were edited during the setup. They are kept in ${ref}.`);
  }
  return notes;
}
