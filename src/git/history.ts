import { lines } from '../base/text.ts';
import { askGit, fields, type GitPlace, git } from './run.ts';

export interface Commit {
  oid: string;
  parents: string[];
  authorEmail: string;
  /** In seconds. A rebase leaves it as it is. */
  authoredAt: number;
  message: string;
}

/** The commits that `revisions` name (`^REV` excludes), newest first, with their messages in UTF-8. */
export async function readCommits(place: GitPlace, revisions: readonly string[], limit?: number): Promise<Commit[]> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%H%x00%P%x00%ae%x00%at%x00%B%x00'];
  const args = ['rev-list', ...format, ...(limit ? [`--max-count=${limit}`] : []), '--stdin'];
  const parts = fields(await git(place, args, { input: `${revisions.join('\n')}\n` }));
  const commits: Commit[] = [];
  for (let at = 0; at < parts.length; at += 5) {
    const [oid = '', parents = '', authorEmail = '', time, message = ''] = parts.slice(at, at + 5);
    const authoredAt = Number(time);
    commits.push({ oid: oid.trim(), parents: parents.split(' ').filter(Boolean), authorEmail, authoredAt, message });
  }
  return commits;
}

/** The commits that a range grows from, without those that another of them already contains. */
export async function rangeBases(place: GitPlace, range: readonly Commit[]): Promise<string[]> {
  const inRange = new Map(range.map((commit) => [commit.oid, commit]));
  let trunk = range[0]?.oid;
  while (trunk && inRange.has(trunk)) trunk = inRange.get(trunk)?.parents[0];
  const parents = [...(trunk ? [trunk] : []), ...range.flatMap((commit) => commit.parents)];
  const outside = [...new Set(parents)].filter((oid) => !inRange.has(oid));
  if (outside.length < 2) return outside;
  const independent = new Set(lines(await git(place, ['merge-base', '--independent', ...outside])));
  return outside.filter((oid) => independent.has(oid));
}

export function mergeBase(place: GitPlace, one: string, other: string): Promise<string | undefined> {
  return askGit(place, ['merge-base', '--end-of-options', one, other]);
}

export async function isAncestor(place: GitPlace, ancestor: string, descendant: string): Promise<boolean> {
  return (await askGit(place, ['merge-base', '--is-ancestor', '--end-of-options', ancestor, descendant])) !== undefined;
}
