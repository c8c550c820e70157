import type { SkillSources } from '../agents/agents.ts';
import { locateRepo } from '../git/locate.ts';
import { loadProject } from '../project/project.ts';
import { repoHere } from './command.ts';

/** Outside a repository there are only the general skills. */
export async function skillSourcesHere(): Promise<SkillSources> {
  if (!locateRepo(process.cwd())) return {};
  const { docsHome, config } = await loadProject(await repoHere());
  return { home: docsHome, skip: config.agents?.skip };
}
