import { loadProject } from '../project/project.ts';
import { say } from '../terminal/output.ts';
import { loadCleaning } from '../workspace/workspace.ts';
import { openHookRepo } from './open-gate.ts';

/** post-merge and post-rewrite. The shim starts it only in a repository with workspaces, or tasks that await a merge. */
export async function afterPull(): Promise<void> {
  const repo = await openHookRepo();
  if (repo.branch !== (await loadProject(repo)).trunk.branch) return;
  const { cleaningLines, cleanUnasked } = await loadCleaning();
  const { cleanings, notes } = await cleanUnasked(repo);
  say([...notes, ...cleanings.flatMap(cleaningLines)]);
}
