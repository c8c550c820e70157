import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { isCheckout } from '../base/paths.ts';
import { suggestion } from '../base/suggest.ts';
import { openRepo } from '../git/repo.ts';
import { loadProject, type Project } from '../project/project.ts';
import { currentWorkspace } from './record.ts';

/**
 * Another code repository of the project: in a workspace that spans it, its worktree there, else its own checkout.
 * `mendName` is the next step where the project has none of that name.
 */
export async function openSibling({ repo, docsHome }: Project, name: string, mendName: Next): Promise<Project> {
  const paths = new Map(docsHome?.repos.map((one) => [one.name, one.path]));
  const path = paths.get(name);
  if (!path) {
    const cause = `This project has no repository "${name}".${suggestion(name, [...paths.keys()])}`;
    throw new Failure('usage', cause, mendName);
  }
  const root = currentWorkspace(repo)?.members.find((member) => member.name === name)?.root ?? path;
  const sibling = isCheckout(root) ? await loadProject(await openRepo(root)) : undefined;
  if (sibling?.docsHome?.name === name) return sibling;
  throw new Failure('environment', `The repository ${name} is not set up at ${root}.`, 'kernel docs sync');
}
