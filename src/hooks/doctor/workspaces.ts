import type { Project } from '../../project/project.ts';
import { loadLeftovers } from '../../workspace/workspace.ts';
import { type Diagnosis, FIX_COMMAND, fixable, problem } from './diagnosis.ts';

export async function examineWorkspaces({ repo }: Project): Promise<Diagnosis[]> {
  const leftovers = await (await loadLeftovers()).findLeftovers(repo);
  return leftovers.map(({ message, next = FIX_COMMAND, free }) =>
    free ? fixable(message, free) : problem(message, next),
  );
}
