import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { diffTrees, isRegularFile, SUBMODULE_MODE } from '../../git/diff.ts';
import { mergeBase } from '../../git/history.ts';
import { trunkTip } from '../../git/remotes.ts';
import { nextParents, openRepo, type Repo } from '../../git/repo.ts';
import { applySnapshot, leaveSnapshot, type Snapshot, takeSnapshot } from '../../git/snapshot.ts';
import { temporaryFolder } from '../../store/state.ts';
import { namedEnvFiles } from '../environment.ts';
import type { Member } from '../record.ts';
import { ignoreEnvFiles } from './env-files.ts';
import type { Part } from './members.ts';

/** The work that was started on the default branch: its unpushed commits, and what is not committed. */
export interface StartedWork {
  repo: Repo;
  head: string;
  /** Where the default branch was before that work. */
  base: string;
  snapshot: Snapshot;
  files: string[];
}

export async function findStartedWork({ member, project }: Part): Promise<StartedWork> {
  const repo = await openRepo(project.repo.root);
  const { head, branch, root } = repo;
  if (!head || branch !== member.trunk.branch) {
    const cause = `--from-here takes along work that was started on ${member.trunk.branch}, and ${root} is not on it.`;
    throw new Failure('usage', cause, 'go on here, then: kernel workspace finish --run');
  }
  if (nextParents(repo).length > 1) throw new Failure('refused', `A merge is under way in ${root}.`, 'git status');
  const envFiles = namedEnvFiles(project.config, member).filter((file) => existsSync(join(root, file)));
  await ignoreEnvFiles(member, root, envFiles);

  const snapshot = await takeSnapshot(repo, temporaryFolder());
  const changed = await diffTrees(repo, head, snapshot.working);
  const inner = changed.find(({ mode }) => mode === SUBMODULE_MODE);
  if (inner) {
    const cause = `${inner.path} is a repository of its own, which --from-here cannot take along.`;
    throw new Failure('refused', cause, retryAfter('commit it or move it away'));
  }
  const base = (await mergeBase(repo, head, (await trunkTip(repo, member.trunk)) ?? head)) ?? head;
  return { repo, head, base, snapshot, files: changed.filter(isRegularFile).map(({ path }) => path) };
}

export async function copyStartedWork({ repo, snapshot, files }: StartedWork, { root }: Member): Promise<void> {
  await applySnapshot({ root }, snapshot);
  // Git's filters may have changed line ends or stripped output on the way.
  for (const file of files) cpSync(join(repo.root, file), join(root, file));
}

/** The last step, once the workspace is certain to stay. Returns what the user should know. */
export async function clearStartedWork({ repo, head, base, snapshot }: StartedWork): Promise<string[]> {
  const now = await openRepo(repo.root);
  if (now.head === head && now.branch === repo.branch && (await leaveSnapshot(repo, snapshot, base))) return [];
  return [`${repo.root} changed meanwhile, so the work was copied and is still there too.`];
}
