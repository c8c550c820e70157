import { lines } from '../base/text.ts';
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

/** Leaves out other people's published commits and, in a first push, the history from before the hooks. */
export async function ownCommits(
  { repo, installation }: Project,
  push: Push,
  tip: string,
  range: Commit[],
): Promise<Commit[]> {
  const newSince = async (tips: readonly string[]) => {
    const commits = await readCommits(repo, [tip, ...[...push.known, ...tips].map((commit) => `^${commit}`)]);
    return new Set(commits.map((commit) => commit.oid));
  };
  let own = range;
  if (push.elsewhere.length > 0) {
    const [unpublished, email] = await Promise.all([newSince(push.elsewhere), readGitConfig(repo, 'user.email')]);
    own = own.filter((commit) => unpublished.has(commit.oid) || commit.authorEmail === email);
  }
  const historyTip = installation?.historyTip;
  if (!push.hasFetched && historyTip && range.some((commit) => commit.oid === historyTip)) {
    const sinceInstall = await newSince([historyTip]);
    own = own.filter((commit) => sinceInstall.has(commit.oid));
  }
  return own;
}
