import { resolve } from 'node:path';
import type { Taken } from '../gate/changes.ts';
import type { Gate } from '../gate/gate.ts';
import { openRepo, type Repo } from '../git/repo.ts';
import { listWorktrees } from '../git/worktrees.ts';
import { loadProject } from '../project/project.ts';
import { warn } from '../terminal/output.ts';
import { BUILT_INS } from './built-in-checks.ts';
import { decisionRequirements, mayHaveDecisions } from './decision-requirements.ts';

/**
 * The gate of a repository. It says so where the working copy's kernel.json is not the one in force. A commit passes
 * what is `staged`, which spares a project without decisions the search for them.
 */
export async function openGate(repo: Repo, isHooked = false, staged?: Promise<Taken>): Promise<Gate> {
  const project = await loadProject(repo, isHooked);
  if (project.notice) warn(project.notice);
  const isSpared = staged && !mayHaveDecisions(project, (await staged).change);
  return { project, builtIns: BUILT_INS, requirements: isSpared ? [] : await decisionRequirements(project) };
}

export async function openGateAt(folder: string): Promise<Gate> {
  return openGate(await openRepo(folder));
}

/** Git starts a hook at the root of the worktree, and names the repository where discovery would not find it. */
export function openHookRepo(): Promise<Repo> {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  return openRepo(process.cwd(), { GIT_DIR, GIT_WORK_TREE });
}

/** A push can start in a bare repository, where any of its worktrees will do: the commits are judged, not the disk. */
export function openAnyWorktree(): Promise<Repo> {
  return openHookRepo().catch(async (error) => {
    const worktree = (await listWorktrees({ root: process.cwd() })).find(({ isMissing }) => !isMissing);
    if (!worktree) throw error;
    return openRepo(worktree.path);
  });
}

/** The index that git is about to commit: for `commit -a` and `commit PATH`, a temporary one. */
export function hookIndex(): string | undefined {
  return process.env.GIT_INDEX_FILE && resolve(process.env.GIT_INDEX_FILE);
}
