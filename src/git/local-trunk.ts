import { tryPorcelain } from './porcelain.ts';
import type { Trunk } from './remotes.ts';
import type { Repo } from './repo.ts';
import { listWorktrees } from './worktrees.ts';

/** Fast-forwards the local default branch, through its checkout where it has one. Returns git's objections. */
export async function advanceLocalTrunk(
  { repo, trunk }: { repo: Repo; trunk: Trunk },
  commit: string,
): Promise<string[]> {
  const checkout = (await listWorktrees(repo)).find(({ branch, isMissing }) => branch === trunk.branch && !isMissing);
  // Either way git refuses to lose a commit, an edit or an ignored file.
  const careful = ['--ff-only', '--no-autostash', '--no-overwrite-ignore', '--no-squash'];
  const { ok, messages } = checkout
    ? await tryPorcelain({ root: checkout.path }, ['merge', ...careful, commit])
    : await tryPorcelain(repo, ['fetch', '--verbose', '.', `${commit}:refs/heads/${trunk.branch}`]);
  return ok ? [] : [`The local ${trunk.branch} could not be moved forward.`, ...messages];
}
