import { mainRoot, openRepo, type Repo } from '../git/repo.ts';
import { loadProject, type Project } from '../project/project.ts';
import { currentWorkspace, type Member, memberAt } from './record.ts';

/** Where the git dir lies apart from any checkout, only a workspace's record knows the main one. */
export function mainCheckout(repo: Repo): string {
  const workspace = currentWorkspace(repo);
  return (workspace && memberAt(workspace, repo)?.source) ?? mainRoot(repo);
}

/** A repository as a member whose worktree is `root`, with nothing of its own yet. */
export function memberOf({ repo, trunk }: Project, name: string, root = repo.root): Member {
  const places = { root, source: mainCheckout(repo), commonDir: repo.commonDir };
  return { name, ...places, trunk, base: '', isDocs: false, variables: {}, envFiles: [] };
}

/** The project as a member's main checkout sees it, whether or not the workspace's worktree exists. */
export async function sourceProject({ source }: Member): Promise<Project> {
  return loadProject(await openRepo(source));
}
