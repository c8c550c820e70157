import { openRepo } from '../git/repo.ts';
import { loadProject, type Project } from '../project/project.ts';
import type { Member } from './record.ts';

/** The project as a member's main checkout sees it, whether or not the workspace's worktree exists. */
export async function sourceProject({ source }: Pick<Member, 'source'>): Promise<Project> {
  return loadProject(await openRepo(source));
}
