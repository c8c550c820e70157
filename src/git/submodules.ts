import { lines, shellQuote } from '../base/text.ts';
import { type GitPlace, git } from './run.ts';

/** The submodules with commits on no remote, or with untracked files other than those named. Both go with a worktree. */
export async function submodulesWithOwnWork(place: GitPlace, skipped: readonly string[]): Promise<string[]> {
  const excludes = skipped.map((name) => shellQuote(`--exclude=${name}`)).join(' ');
  const own = `git rev-list -1 --all --not --remotes --tags; git ls-files --others ${excludes}`;
  const script = `test -z "$(${own})" || echo "$displaypath"`;
  return lines(await git({ root: place.root }, ['submodule', '--quiet', 'foreach', '--recursive', script]));
}
