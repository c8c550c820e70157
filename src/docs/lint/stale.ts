import { PathIndex } from '../../base/path-index.ts';
import { listSome } from '../../base/text.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { commitBefore, type Edit, type Landing, readEdits, readLandings } from '../../git/file-history.ts';
import { type Commit, readCommits } from '../../git/history.ts';
import { trunkTip } from '../../git/remotes.ts';
import { shortOid } from '../../git/repo.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import type { Code } from '../files/code-repos.ts';
import { coversIn } from '../files/covers.ts';
import type { DocFacts } from '../files/doc.ts';
import type { DocsFinding } from './inspect.ts';
import { revisionsAmong } from './revisions.ts';
import { docsCommitsIn, excusesIn } from './trailers.ts';

interface Tied {
  globs: readonly string[];
  lastEdit: Edit;
}

const answersForDocs = (commits: readonly Commit[]) => excusesIn(commits).length + docsCommitsIn(commits).length > 0;

/** The covering docs with their last commit, newest first. One that is being edited is up to date. */
async function tiedDocs(home: DocsHome, docs: readonly DocFacts[]) {
  const { repo, prefix, shape } = home;
  const covering = new Map(docs.filter((doc) => doc.covers.length > 0).map((doc) => [prefix + doc.path, doc]));
  if (covering.size === 0 || !repo.head) return [];
  const flags = shape === 'embedded' ? ['--first-parent'] : ['--no-merges', '--author-date-order'];
  const [edits, edited] = await Promise.all([readEdits(repo, [repo.head], prefix, flags), uncommittedPaths(repo)]);
  for (const path of edited) covering.delete(path);
  return edits.flatMap((lastEdit) => {
    const doc = covering.get(lastEdit.path);
    return doc && covering.delete(lastEdit.path) ? [{ doc, lastEdit }] : [];
  });
}

/** The commits of the branch that is not merged yet. The gate judges them as one change, and so does the lint. */
async function openBranch({ repo, trunk }: Code, head: string) {
  const merged = repo.branch === trunk.branch ? undefined : await trunkTip(repo, trunk);
  const commits = merged ? await readCommits(repo, [head, `^${merged}`]) : [];
  return { oids: new Set(commits.map(({ oid }) => oid)), isExcused: answersForDocs(commits) };
}

/** For each path, the positions of the landings that changed it without an excuse. */
function changesByPath(landings: readonly Landing[], counts: (landing: Landing) => boolean) {
  const positions = new Map<string, number[]>();
  for (const [at, landing] of landings.entries()) {
    if (!counts(landing)) continue;
    for (const path of landing.paths) if (!positions.get(path)?.push(at)) positions.set(path, [at]);
  }
  return positions;
}

async function staleIn(home: DocsHome, code: Code, tied: readonly Tied[]): Promise<DocsFinding[]> {
  const [oldest, { head }] = [tied.at(-1)?.lastEdit, code.repo];
  if (!oldest || !head) return [];
  const isEmbedded = home.shape === 'embedded';
  const since = isEmbedded ? oldest.commit : await commitBefore(code.repo, head, oldest.authoredAt);
  const [landings, branch] = await Promise.all([readLandings(code.repo, head, since), openBranch(code, head)]);
  const isExcused = ({ oid, commits }: Landing) =>
    (branch.isExcused && branch.oids.has(oid)) || answersForDocs(commits);
  const changes = changesByPath(landings, (landing) => !isExcused(landing));
  const index = new PathIndex([...changes.keys()].filter((path) => !isEmbedded || !path.startsWith(home.prefix)));
  const positionOf = new Map(landings.map(({ oid }, at) => [oid, at]));
  const begunAt = landings.map(({ commits }) => commits.reduce((min, one) => Math.min(min, one.authoredAt), Infinity));

  const suspects = tied.flatMap(({ globs, lastEdit }) => {
    const isLater = (at: number) =>
      isEmbedded ? at < (positionOf.get(lastEdit.commit) ?? Infinity) : (begunAt[at] ?? 0) > lastEdit.authoredAt;
    const paths = index.matching(globs).filter((path) => changes.get(path)?.some(isLater));
    const positions = new Set(paths.flatMap((path) => changes.get(path)?.filter(isLater) ?? []));
    const later = [...positions].sort((a, b) => a - b).map((at) => landings[at]?.oid ?? '');
    // A revision may come before the change that it describes: on one branch, or where a squash merge dates it later.
    const isOneChange = later.every((oid) => branch.oids.has(oid)) || (!isEmbedded && later.length === 1);
    const mayBelong = isOneChange && (!isEmbedded || branch.oids.has(lastEdit.commit));
    return later.length > 0 ? [{ lastEdit, paths, newest: later[0] ?? '', mayBelong }] : [];
  });
  const doubtful = suspects.filter(({ mayBelong }) => mayBelong).map(({ lastEdit }) => lastEdit);
  const revised = await revisionsAmong(home, code.name, doubtful);
  const where = code.name === undefined ? '' : ` of ${code.name}`;
  return suspects
    .filter(({ lastEdit }) => !revised.has(lastEdit))
    .map(({ lastEdit, paths, newest }) => ({
      rule: 'stale',
      path: lastEdit.path,
      message: `It is stale: ${listSome(paths)} changed later, last in ${shortOid(newest)}${where}. Update it, or set "updated" to today.`,
    }));
}

/** The docs that are older than the committed code that they cover. */
export async function staleDocs(home: DocsHome, docs: readonly DocFacts[], codes: readonly Code[]) {
  const all = await tiedDocs(home, docs);
  const found = codes.map((code) => {
    const tied = all.map(({ doc, lastEdit }) => ({ globs: coversIn(doc, home, code.name), lastEdit }));
    return staleIn(
      home,
      code,
      tied.filter(({ globs }) => globs.length > 0),
    );
  });
  return (await Promise.all(found)).flat();
}
