import { join } from 'node:path';
import { matchesBranch } from '../../../base/glob.ts';
import { locateRepo } from '../../../git/locate.ts';
import { openRepo } from '../../../git/repo.ts';
import { ledgerHome } from '../../../project/ledger-home.ts';
import { defaultProtectedBranches, loadProject } from '../../../project/project.ts';
import { USUALLY_PROTECTED } from './objection.ts';

/** A name may be a refspec's pattern. */
export async function firstProtected(cwd: string, names: readonly string[]): Promise<string | undefined> {
  const found = locateRepo(cwd);
  const project = found && (await loadProject(await openRepo(found.root)));
  const usual = project ? defaultProtectedBranches(project.trunk) : USUALLY_PROTECTED;
  // A docs repository takes direct pushes, but its history holds the policy and the tasks.
  const guarded = project?.config.repos ? usual : (project?.config.protectedBranches ?? usual);
  return names.flatMap((name) => {
    if (name.includes('*')) return guarded.filter((branch) => matchesBranch(branch, [name.replace('*', '**')]));
    return matchesBranch(name, guarded) ? [name] : [];
  })[0];
}

export async function ledgerFolders(root: string): Promise<string[]> {
  const { path } = ledgerHome(await loadProject(await openRepo(root)));
  return ['tasks', 'decisions'].map((folder) => join(path, folder));
}
