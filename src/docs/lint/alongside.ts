import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import type { Change } from '../../git/change.ts';
import { readGitConfig } from '../../git/config.ts';
import { diffCommits } from '../../git/diff.ts';
import { type Edit, readEdits } from '../../git/file-history.ts';
import { type Commit, isAncestor, readCommits } from '../../git/history.ts';
import { readObjects, resolveRevision } from '../../git/objects.ts';
import { readReflog } from '../../git/reflog.ts';
import { fetchedRef, trunkTips } from '../../git/remotes.ts';
import { cutOffCommits, type Repo } from '../../git/repo.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { revisionsAmong } from './revisions.ts';
import { docsCommitsIn } from './trailers.ts';

// A code repository and its docs repository share no commit, so this tells which docs changed with a branch.

const DAY = 86_400;

interface Branch {
  repo: Repo;
  change: Change;
  commits: readonly Commit[];
}

async function oidsIn(repo: Repo, tips: readonly string[], without: readonly string[]): Promise<string[]> {
  const commits = await readCommits(repo, [...tips, ...without.map((oid) => `^${oid}`)]);
  return commits.map(({ oid }) => oid);
}

async function pathsChangedBy({ repo }: DocsHome, revisions: readonly string[]): Promise<string[]> {
  const found = await readObjects(repo, revisions);
  const oids = found.flatMap((object) => (object?.type === 'commit' ? object.oid : []));
  const changes = await diffCommits(
    repo,
    oids.map((oid) => ({ oid, parents: [] })),
  );
  return [...changes.values()].flat().map(({ path }) => path);
}

/** When work on a branch can have begun at the earliest. */
async function earliestStart({ repo, change }: Branch, firstCommitAt: number): Promise<number> {
  const base = change.bases[0] === repo.emptyTree ? undefined : change.bases[0];
  const [[parent], moves] = await Promise.all([
    base ? readCommits(repo, [base], 1) : [],
    change.branch === undefined ? [] : readReflog(repo, change.branch),
  ]);
  const first = moves.at(-1);
  // Where it began empty in this clone, that moment holds whatever a squash or a cherry-pick did to its dates.
  const begunAt = first && base && (await isAncestor(repo, first.oid, base)) ? first.at : firstCommitAt - DAY;
  return Math.max(begunAt, parent && parent.authoredAt <= firstCommitAt ? parent.authoredAt : 0);
}

/** What the branch's own authors committed during its life. Somebody else's edit is about somebody else's change. */
async function editsByAuthors(home: DocsHome, branch: Branch): Promise<Edit[]> {
  const { repo, commits } = branch;
  const now = Math.ceil(Date.now() / 1000);
  const firstCommitAt = commits.reduce((min, one) => Math.min(min, one.authoredAt), now);
  const [start, fetched] = await Promise.all([
    earliestStart(branch, firstCommitAt),
    resolveRevision(home.repo, fetchedRef(home.trunk)),
  ]);
  const tips = [fetched, home.repo.head].filter((oid) => oid !== undefined);
  const all = await readEdits(home.repo, tips, home.prefix, ['--no-merges', `--max-age=${start}`]);
  const cutOff = cutOffCommits(home.repo);
  if (all.some(({ commit }) => cutOff.has(commit))) {
    const cause = 'The clone of the docs repository is shallow, so it does not tell when a doc changed.';
    throw new Failure('environment', cause, `git -C ${shellQuote(home.path)} fetch --unshallow`);
  }
  const emails = commits.length > 0 ? commits.map((one) => one.authorEmail) : [await readGitConfig(repo, 'user.email')];
  const authors = new Set(emails.map((email) => email?.toLowerCase()));
  const edits = all.filter(
    ({ authorEmail, authoredAt }) => authors.has(authorEmail.toLowerCase()) && authoredAt >= start,
  );
  const isEarly = ({ authoredAt }: Edit) => authoredAt <= Math.max(start, firstCommitAt);
  const revisions = await revisionsAmong(home, home.name, edits.filter(isEarly));
  return edits.filter((edit) => !isEarly(edit) || revisions.has(edit));
}

/** The commits of the docs branch with the same name that the default branch lacks, or that were made on it here. */
async function twinCommits({ repo, trunk }: DocsHome, name: string): Promise<string[]> {
  const isHere = repo.branch === name;
  const [fetched, trunks, moves] = await Promise.all([
    resolveRevision(repo, fetchedRef({ ...trunk, branch: name })),
    trunkTips(repo, trunk),
    isHere ? readReflog(repo, name) : [],
  ]);
  const [tips, merged] = [
    [fetched ?? [], (isHere && repo.head) || []].flat(),
    trunks.filter((oid) => oid !== undefined),
  ];
  if (tips.length === 0) return [];
  const made = moves.filter(({ isCommit }) => isCommit).map(({ oid }) => oid);
  const [unmerged, dropped] = await Promise.all([oidsIn(repo, tips, merged), oidsIn(repo, made, tips)]);
  return [...unmerged, ...made.filter((oid) => !dropped.includes(oid))];
}

/**
 * The docs that changed with a branch: in the commits that it names, and on the docs branch of its name. Only where
 * that branch is not checked out, as it is in a workspace, do authors and times have a say.
 */
export async function changedAlongside(home: DocsHome, branch: Branch): Promise<string[]> {
  const { repo, trunk } = home;
  const twin = branch.change.branch === trunk.branch ? undefined : branch.change.branch;
  const [own, edits] = await Promise.all([
    twin === undefined ? [] : twinCommits(home, twin),
    twin !== undefined && repo.branch === twin ? [] : editsByAuthors(home, branch),
  ]);
  return [
    ...(await pathsChangedBy(home, [...docsCommitsIn(branch.commits), ...own])),
    ...edits.map(({ path }) => path),
  ];
}
