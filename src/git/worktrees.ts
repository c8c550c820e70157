import { branchOfRef } from './repo.ts';
import { type GitPlace, git } from './run.ts';

export interface Worktree {
  path: string;
  branch: string | undefined;
  /** Its folder was deleted by hand. */
  isMissing: boolean;
  isLocked: boolean;
}

/** The main worktree comes first. */
export async function listWorktrees(place: GitPlace): Promise<Worktree[]> {
  const entries = (await git(place, ['worktree', 'list', '--porcelain', '-z'])).split('\0\0').filter(Boolean);
  return entries.flatMap((entry) => {
    const facts = entry.split('\0');
    const fact = (name: string) => facts.find((line) => line.startsWith(`${name} `))?.slice(name.length + 1);
    if (facts.includes('bare')) return [];
    const isMissing = fact('prunable') !== undefined;
    const isLocked = facts.some((line) => /^locked\b/.test(line));
    return [{ path: fact('worktree') ?? '', branch: branchOfRef(fact('branch') ?? ''), isMissing, isLocked }];
  });
}
