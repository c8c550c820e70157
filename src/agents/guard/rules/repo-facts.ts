import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { matchesBranch } from '../../../base/glob.ts';
import { readGitConfig } from '../../../git/config.ts';
import { locateRepo } from '../../../git/locate.ts';
import { branchOfRef, openRepo } from '../../../git/repo.ts';
import { ledgerHome } from '../../../project/ledger-home.ts';
import { defaultProtectedBranches, loadProject } from '../../../project/project.ts';

const USUALLY_PROTECTED = ['main', 'master'];

async function repoAt(cwd: string) {
  const found = locateRepo(cwd);
  return found && openRepo(found.root);
}

export async function readAlias(cwd: string, name: string): Promise<string | undefined> {
  return existsSync(cwd) ? readGitConfig({ root: cwd }, `alias.${name}`) : undefined;
}

export async function pushedBranches(cwd: string, switchedTo: string | undefined, hasRefspec: boolean) {
  const repo = await repoAt(cwd);
  const branch = switchedTo ?? repo?.branch;
  if (!repo || !branch || hasRefspec) return branch ? [branch] : [];
  const [mode, upstream] = await Promise.all([
    readGitConfig(repo, 'push.default'),
    readGitConfig(repo, `branch.${branch}.merge`),
  ]);
  if (mode === 'matching') return ['*'];
  return [((mode === 'upstream' || mode === 'tracking') && branchOfRef(upstream ?? '')) || branch];
}

/** A name may be a refspec's pattern. */
export async function firstProtected(cwd: string, names: readonly string[]): Promise<string | undefined> {
  const repo = await repoAt(cwd);
  const project = repo && (await loadProject(repo));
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
