import { Failure } from '../base/failure.ts';
import { PathIndex } from '../base/path-index.ts';
import { listSome, shellQuote } from '../base/text.ts';
import type { BuiltInReport, BuiltInSubject } from '../gate/gate.ts';
import type { Change } from '../git/change.ts';
import { branchCreatedAt, readEdits } from '../git/file-history.ts';
import { type Commit, readCommits } from '../git/history.ts';
import { fetchedRef, listRefs } from '../git/remotes.ts';
import { cutOffCommits, type Repo } from '../git/repo.ts';
import type { DocsHome } from '../project/docs-home.ts';
import type { Finding } from '../rules/finding.ts';
import { coversIn } from './covers.ts';
import { parseDoc } from './doc.ts';
import { excusesIn, TRAILER } from './excuse.ts';
import { revisionsAmong } from './revisions.ts';
import { docPathsIn, type Snapshot, treeSnapshot } from './snapshot.ts';

const DAY = 86_400;
const ADD_TRAILER = `git commit --amend --no-edit --trailer "${TRAILER}: <reason>"`;

/** The docs that cover any of the changed paths, with those paths. */
async function docsCovering(home: DocsHome, snapshot: Snapshot, changed: readonly string[]) {
  const paths = docPathsIn(snapshot.paths, home.prefix);
  const texts = await snapshot.read(paths.map((path) => home.prefix + path));
  const index = new PathIndex(changed);
  return paths.flatMap((path, at) => {
    const text = texts[at] ?? '';
    const covered = /^\W*covers\W*:/im.test(text)
      ? index.matching(coversIn(parseDoc(path, text), home, home.name))
      : [];
    return covered.length > 0 ? [{ path: home.prefix + path, covered }] : [];
  });
}

/** When work on a branch can have begun at the earliest. A clone that lacks the branch's log allows more, never less. */
async function earliestStart(repo: Repo, { bases, branch }: Change, firstCommitAt: number): Promise<number> {
  const [[base], createdAt] = await Promise.all([
    bases[0] === repo.emptyTree ? [] : readCommits(repo, [bases[0]], 1),
    branch === undefined ? undefined : branchCreatedAt(repo, branch),
  ]);
  const bounds = [firstCommitAt - DAY, base?.authoredAt ?? 0, createdAt ?? 0];
  return Math.max(...bounds.filter((time) => time <= firstCommitAt));
}

/** Two repositories share no commit, so a doc goes with a branch when it was committed during the branch's life. */
async function changedAlongside(home: DocsHome, repo: Repo, branch: Change, commits: readonly Commit[]) {
  const firstCommitAt = commits.reduce((min, one) => Math.min(min, one.authoredAt), Math.ceil(Date.now() / 1000));
  const twins = [home.trunk.branch, branch.branch ?? home.trunk.branch].map((name) =>
    fetchedRef({ ...home.trunk, branch: name }),
  );
  const [start, refs] = await Promise.all([earliestStart(repo, branch, firstCommitAt), listRefs(home.repo, twins)]);
  const tips = [...refs.map(({ oid }) => oid), ...(home.repo.head ? [home.repo.head] : [])];
  const edits = await readEdits(home.repo, tips, home.prefix, ['--no-merges', `--max-age=${start}`]);
  const cutOff = cutOffCommits(home.repo);
  if (edits.some(({ commit }) => cutOff.has(commit))) {
    const cause = 'The clone of the docs repository is shallow, so it does not tell when a doc changed.';
    throw new Failure('environment', cause, `git -C ${shellQuote(home.path)} fetch --unshallow`);
  }
  const early = edits.filter(({ authoredAt }) => authoredAt >= start && authoredAt <= firstCommitAt);
  const revisions = await revisionsAmong(home, home.name, early);
  return edits.filter((edit) => edit.authoredAt > firstCommitAt || revisions.has(edit));
}

/** Objects to a branch that changes covered code and not its doc, unless a trailer on it says why. */
export async function checkTogether(subject: BuiltInSubject, home: DocsHome): Promise<BuiltInReport> {
  const branch = await subject.wholeBranch();
  const isEmbedded = home.shape === 'embedded';
  const changed = branch.files.map(({ path }) => path).filter((path) => !isEmbedded || !path.startsWith(home.prefix));
  const tree = isEmbedded ? branch.tree : home.repo.head;
  if (changed.length === 0 || !tree) return { findings: [] };
  const covering = await docsCovering(home, await treeSnapshot(home.repo, tree), changed);
  if (covering.length === 0) return { findings: [] };

  const bases = branch.bases.filter((base) => base !== subject.repo.emptyTree).map((base) => `^${base}`);
  const commits = branch.tip ? await readCommits(subject.repo, [branch.tip, ...bases]) : [];
  const edits = isEmbedded ? branch.files : await changedAlongside(home, subject.repo, branch, commits);
  const updated = new Set(edits.map(({ path }) => path));
  const behind = covering.filter(({ path }) => !updated.has(path));
  const excuses = excusesIn(commits);
  if (excuses.length > 0) {
    const docs = behind.length > 0 ? ` (${listSome(behind.map(({ path }) => path))})` : '';
    return { findings: [], statements: excuses.map((reason) => `${TRAILER}: ${reason}${docs}`) };
  }
  const where = isEmbedded ? '' : ` in ${home.path}`;
  const findings = behind.map(
    ({ path, covered }): Finding => ({
      path,
      message: `It covers ${listSome(covered)}, which this branch changes, and did not change with it. If it is still true: ${ADD_TRAILER}`,
      next: `update and commit ${path}${where}, then: kernel ship run`,
    }),
  );
  return { findings };
}
