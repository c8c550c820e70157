import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { isCheckout } from '../../base/paths.ts';
import { ignoredAmong, uncommittedPaths } from '../../git/disk.ts';
import { createRef } from '../../git/refs.ts';
import { openRepo } from '../../git/repo.ts';
import { commitSnapshot, takeSnapshot } from '../../git/snapshot.ts';
import { repoState, temporaryFolder } from '../../store/state.ts';
import { handMadeFiles, unwatchedFiles, workInSubmodules } from '../made-files.ts';
import { localPlanPath } from '../plan-path.ts';
import { type Member, sourceOf, type Workspace } from '../record.ts';

/** Where an abandoned workspace's work is to be found. */
export interface KeptWork {
  /** The repository's main checkout. */
  repo: string;
  ref: string;
  /** A folder with what no commit should or can hold: ignored files, inner repositories and a local plan. */
  files?: string;
}

async function commitWorktree({ name }: Workspace, { root }: Member, tip: string): Promise<string> {
  const repo = await openRepo(root);
  const parents = [...new Set([repo.head ?? tip, tip])];
  if (parents.length === 1 && (await uncommittedPaths(repo)).length === 0) return tip;
  return commitSnapshot(repo, await takeSnapshot(repo, temporaryFolder()), parents, `Uncommitted work of ${name}`);
}

async function filesOutsideGit(workspace: Workspace, member: Member): Promise<[string, string][]> {
  const repo = await openRepo(member.root);
  const untracked = await handMadeFiles(workspace, member);
  const inner = [...untracked, ...(await uncommittedPaths(repo))].filter((path) => isCheckout(join(repo.root, path)));
  const unseen = await Promise.all([ignoredAmong(repo, untracked), unwatchedFiles(member), workInSubmodules(member)]);
  const paths = new Set([...unseen.flat(), ...inner]);
  return [
    ...[...paths].map((path): [string, string] => [join(repo.root, path), path]),
    [join(repo.gitDir, 'modules'), 'kernel-submodules'],
  ];
}

/** Puts one repository's commits and uncommitted work under a ref, which no push sends by default. */
export async function keepWork(workspace: Workspace, member: Member, tip = member.base): Promise<KeptWork> {
  const isThere = isCheckout(member.root);
  const ref = `refs/kernel/abandoned/${workspace.name}/${new Date().toISOString().replace(/\W/g, '')}`;
  await createRef(sourceOf(member), ref, isThere ? await commitWorktree(workspace, member, tip) : tip);

  const files = join(repoState(member).folder, 'abandoned', workspace.id);
  const loose = isThere ? await filesOutsideGit(workspace, member) : [];
  loose.push([localPlanPath(member, workspace.branch), 'kernel-plan.md']);
  for (const [from, to] of loose.filter(([path]) => existsSync(path))) {
    cpSync(from, join(files, to), { recursive: true, verbatimSymlinks: true });
  }
  return { repo: member.source, ref, ...(existsSync(files) && { files }) };
}
