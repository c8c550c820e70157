import { lines } from '../base/text.ts';
import { changeSince } from '../gate/changes.ts';
import { readGitConfig } from '../git/config.ts';
import { type Commit, readCommits } from '../git/history.ts';
import { readObjects } from '../git/objects.ts';
import { listRefs } from '../git/remotes.ts';
import { branchOfRef, isNullOid } from '../git/repo.ts';
import { isProtected, type Project } from '../project/project.ts';

/** One ref that a push creates, moves or deletes. */
export interface Update {
  source: string;
  remoteRef: string;
  branch: string | undefined;
  /** Undefined for a deletion, and for a tag of something other than a commit. */
  commit: string | undefined;
  remoteOid: string | undefined;
  isDeletion: boolean;
}

export interface Push {
  remote: string;
  url: string;
  updates: Update[];
  /** Commits that are not this push's to answer for. */
  known: string[];
  /** The tips of other remotes' remaining branches. */
  elsewhere: string[];
  hasFetched: boolean;
}

/** Reads what git gives pre-push: the remote as arguments, and a line for each ref. */
export async function readPush(
  project: Project,
  [remote = '', url = '']: readonly string[],
  input: string,
): Promise<Push> {
  const { repo } = project;
  const rows = lines(input).map((line) => {
    // The source is an expression as typed, which may hold spaces.
    const [, source = '', oid = '', remoteRef = '', remoteOid = ''] = /^(.*) (\S+) (\S+) (\S+)$/.exec(line) ?? [];
    return { source, oid, remoteRef, remoteOid };
  });
  const [commits, fetched] = await Promise.all([
    readObjects(
      repo,
      rows.flatMap(({ oid, remoteOid }) => [`${oid}^{commit}`, `${remoteOid}^{commit}`]),
    ),
    listRefs(repo, ['refs/remotes']),
  ]);
  const updates = rows.map(({ source, oid, remoteRef, remoteOid }, at) => ({
    source,
    remoteRef,
    branch: branchOfRef(remoteRef),
    commit: commits[2 * at]?.oid,
    remoteOid: isNullOid(remoteOid) ? undefined : remoteOid,
    isDeletion: isNullOid(oid),
  }));

  const isOfTarget = (ref: string) => remote === url || ref.startsWith(`refs/remotes/${remote}/`);
  // What a fork's upstream has merged was judged there.
  const isKnown = (ref: string) =>
    isOfTarget(ref) || ref.endsWith('/HEAD') || isProtected(project, ref.split('/').slice(3).join('/'));
  const replaced = rows.flatMap((_, at) => commits[2 * at + 1]?.oid ?? []);
  return {
    remote,
    url,
    updates,
    known: [...new Set([...replaced, ...fetched.filter(({ ref }) => isKnown(ref)).map(({ oid }) => oid)])],
    elsewhere: fetched.filter(({ ref }) => !isKnown(ref)).map(({ oid }) => oid),
    hasFetched: fetched.some(({ ref }) => isOfTarget(ref)),
  };
}

/** What a pushed commit adds. In a first push, the history from before the hooks is only searched for leaks. */
export async function pushedChange({ repo, installation }: Project, push: Push, tip: string, branch?: string) {
  const whole = await changeSince(repo, push.known, { tip, branch });
  const { commits } = whole.change;
  const historyTip = installation?.historyTip;
  if (push.hasFetched || !historyTip || !commits.includes(historyTip)) return whole;
  const { range, change } = await changeSince(repo, [...push.known, historyTip], { tip, branch });
  return { range, change: { ...change, commits } };
}

/** Leaves out other people's published commits. */
export async function ownCommits({ repo }: Project, push: Push, tip: string, range: Commit[]): Promise<Commit[]> {
  if (push.elsewhere.length === 0) return range;
  const [commits, email] = await Promise.all([
    readCommits(repo, [tip, ...[...push.known, ...push.elsewhere].map((commit) => `^${commit}`)]),
    readGitConfig(repo, 'user.email'),
  ]);
  const unpublished = new Set(commits.map((commit) => commit.oid));
  return range.filter((commit) => unpublished.has(commit.oid) || commit.authorEmail === email);
}
