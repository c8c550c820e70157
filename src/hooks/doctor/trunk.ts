import { fetchedTrunk } from '../../git/remotes.ts';
import type { Project } from '../../project/project.ts';
import { type Diagnosis, problem } from './diagnosis.ts';

/** After a rename of the remote or of its default branch, merged changes to kernel.json no longer arrive. */
export async function examineTrunk({ repo, trunk }: Project): Promise<Diagnosis[]> {
  const shown = (await fetchedTrunk(repo, trunk)) ?? trunk;
  const [pinned, current] = [trunk, shown].map(({ remote, branch }) => `${remote}/${branch}`);
  if (pinned === current) return [];
  const message = `the policy follows ${pinned}, which is gone; the default branch is now ${current}`;
  return [problem(message, 'ask a person to run: kernel install-hooks')];
}
