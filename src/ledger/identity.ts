import { hostname, userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import type { Repo } from '../git/repo.ts';
import { Records } from '../store/records.ts';

type Worktree = Pick<Repo, 'gitDir' | 'commonDir'>;

/** It lies in the worktree's own git dir, so git removes it with the worktree. */
const worktreeState = ({ gitDir }: Worktree) => new Records(join(gitDir, 'kernel-worktree'));

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under an id that has no name.
    return `uid${process.getuid?.()}`;
  }
}

/** The identity that a worktree was given as part of a workspace. */
export function sharedIdentity(worktree: Worktree): string | undefined {
  return worktreeState(worktree).read('identity');
}

/** Who works in a worktree when KERNEL_AGENT names nobody. The hash tells two clones with one name apart. */
function worktreeIdentity(worktree: Worktree): string {
  const { gitDir, commonDir } = worktree;
  const folder = gitDir === commonDir && basename(gitDir) === '.git' ? join(gitDir, '..') : gitDir;
  const own = `${userName()}@${hostname()}/${basename(folder)}-${fingerprint(gitDir).slice(0, 6)}`;
  return sharedIdentity(worktree) ?? own;
}

export function identityOf(worktree: Worktree): string {
  return process.env.KERNEL_AGENT?.trim() || worktreeIdentity(worktree);
}

/** Makes several worktrees one agent, as those of a workspace are. Returns its identity. */
export function shareIdentity(first: Worktree, others: readonly Worktree[]): string {
  const identity = worktreeIdentity(first);
  for (const worktree of [first, ...others]) worktreeState(worktree).write('identity', identity);
  return identity;
}
