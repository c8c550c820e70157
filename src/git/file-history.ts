import { lines } from '../base/text.ts';
import { type ChangedFile, diffCommits } from './diff.ts';
import { type Commit, readCommits } from './history.ts';
import { type GitPlace, git } from './run.ts';

/** One change to one file. */
export interface Edit extends ChangedFile {
  commit: string;
  authorEmail: string;
  authoredAt: number;
}

/** One step of a branch's own line: a commit, or a merge with all the commits that it brought. */
export interface Landing {
  oid: string;
  commits: Commit[];
  paths: string[];
}

/** Every change to the files in a folder, newest first. `flags` choose the commits, as for rev-list. */
export async function readEdits(place: GitPlace, tips: readonly string[], folder: string, flags: readonly string[]) {
  if (tips.length === 0) return [];
  const args = [
    'rev-list',
    '--no-commit-header',
    '--format=%H%x00%ae%x00%at%x00%P',
    ...flags,
    ...tips,
    '--',
    folder || '.',
  ];
  const commits = lines(await git(place, args)).map((line) => {
    const [oid = '', authorEmail = '', time, parents = ''] = line.split('\0');
    return { oid, authorEmail, authoredAt: Number(time), parents: parents.split(' ').filter(Boolean) };
  });
  const changes = await diffCommits(place, commits, folder);
  return commits.flatMap(({ oid, authorEmail, authoredAt }) =>
    (changes.get(oid) ?? []).map((file): Edit => ({ ...file, commit: oid, authorEmail, authoredAt })),
  );
}

/** The landings after `since` up to `tip`, newest first. A first commit changes nothing, since it may be a cut-off. */
export async function readLandings(place: GitPlace, tip: string, since: string | undefined): Promise<Landing[]> {
  const range = await readCommits(place, since ? [tip, `^${since}`] : [tip]);
  const unclaimed = new Map(range.map((commit) => [commit.oid, commit]));
  const line: Commit[] = [];
  for (let step = unclaimed.get(tip); step?.parents[0]; step = unclaimed.get(step.parents[0])) line.push(step);
  const changes = await diffCommits(place, line);
  const oldestFirst = line.reverse().map((step): Landing => {
    const commits = new Set([step]);
    for (const { oid, parents } of commits) {
      unclaimed.delete(oid);
      for (const parent of parents.flatMap((one) => unclaimed.get(one) ?? [])) {
        if (parent.parents.length > 0) commits.add(parent);
      }
    }
    return { oid: step.oid, commits: [...commits], paths: (changes.get(step.oid) ?? []).map(({ path }) => path) };
  });
  return oldestFirst.reverse();
}

/** Where a branch's own line stood at a time, in seconds. */
export async function commitBefore(place: GitPlace, tip: string, time: number): Promise<string | undefined> {
  return (await git(place, ['rev-list', '--first-parent', '--max-count=1', `--min-age=${time}`, tip])) || undefined;
}
