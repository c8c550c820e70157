import { join } from 'node:path';
import type { Repo } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import { repoState } from '../store/state.ts';
import { workspacesOf } from './record.ts';

type Holder = Pick<Repo, 'commonDir'>;

/** A workspace's plan goes by its id, so that a later workspace of the same name does not inherit it. */
export function planName(repo: Holder, branch: string): string {
  return workspacesOf(repo).find((one) => one.branch === branch)?.id ?? branch.replace(/[^\p{L}\p{N}._-]+/gu, '-');
}

export function localPlanPath(repo: Holder, branch: string): string {
  return join(repoState(repo).folder, 'plans', `${planName(repo, branch)}.md`);
}

export function planPath({ repo, docsHome }: Project, branch: string): string {
  return docsHome ? join(docsHome.path, 'plans', `${planName(repo, branch)}.md`) : localPlanPath(repo, branch);
}
