import { isCheckout } from '../../base/paths.ts';
import { workingFiles } from '../../git/disk.ts';
import { type Trunk, trunkTip } from '../../git/remotes.ts';
import { openRepo, type Repo } from '../../git/repo.ts';
import { treePaths } from '../../git/tree-paths.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { type Project, pinnedTrunk } from '../../project/project.ts';

/** A code repository that is on this machine. */
export interface Code {
  name: string | undefined;
  repo: Repo;
  trunk: Trunk;
}

/** The one that kernel was started in; from a docs repository, each that is cloned. `absent` names the others. */
export async function openCodeRepos({ repo, trunk }: Project, home: DocsHome) {
  if (home.shape === 'embedded' || home.name !== undefined) {
    return { codes: [{ name: home.name, repo, trunk }], absent: [] };
  }
  const cloned = home.repos.filter(({ path }) => isCheckout(path));
  const codes = cloned.map(async ({ name, path }): Promise<Code> => {
    const opened = await openRepo(path);
    return { name, repo: opened, trunk: (await pinnedTrunk(opened)).trunk };
  });
  const absent = home.repos.filter((one) => !cloned.includes(one)).map(({ name }) => name);
  return { codes: await Promise.all(codes), absent };
}

/** The files of the default branch, which are the same on every machine; before its first commit, those on disk. */
export async function trunkFiles({ repo, trunk }: Code): Promise<string[]> {
  const tip = await trunkTip(repo, trunk);
  return tip ? treePaths(repo, tip) : workingFiles(repo);
}
