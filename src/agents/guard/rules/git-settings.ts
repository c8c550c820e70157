import { existsSync } from 'node:fs';
import { readGitConfig } from '../../../git/config.ts';
import { branchOfRef } from '../../../git/repo.ts';
import { askGit } from '../../../git/run.ts';

export async function readAlias(cwd: string, name: string): Promise<string | undefined> {
  return existsSync(cwd) ? readGitConfig({ root: cwd }, `alias.${name}`) : undefined;
}

export async function pushedBranches(root: string, switchedTo: string | undefined, hasRefspec: boolean) {
  const [branch, mode] = await Promise.all([
    switchedTo ?? askGit({ root }, ['branch', '--show-current']),
    hasRefspec ? undefined : readGitConfig({ root }, 'push.default'),
  ]);
  if (!branch) return [];
  if (mode === 'matching') return ['*'];
  const upstream =
    (mode === 'upstream' || mode === 'tracking') && (await readGitConfig({ root }, `branch.${branch}.merge`));
  return [branchOfRef(upstream || '') ?? branch];
}
