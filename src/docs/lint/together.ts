import { PathIndex } from '../../base/path-index.ts';
import { listSome } from '../../base/text.ts';
import type { BuiltInReport, BuiltInSubject } from '../../gate/gate.ts';
import { readCommits } from '../../git/history.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import type { Finding } from '../../rules/finding.ts';
import { coversIn } from '../files/covers.ts';
import { parseDoc } from '../files/doc.ts';
import { docPathsIn, type Snapshot, treeSnapshot } from '../files/snapshot.ts';
import { changedAlongside } from './alongside.ts';
import { docsCommitsIn, excusesIn, UNAFFECTED, UPDATED } from './trailers.ts';

const addTrailer = (trailer: string) => `git commit --amend --no-edit --trailer "${trailer}"`;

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
  const updated = new Set(
    isEmbedded
      ? branch.files.map(({ path }) => path)
      : await changedAlongside(home, { repo: subject.repo, change: branch, commits }),
  );
  const behind = covering.filter(({ path }) => !updated.has(path));
  const excuses = excusesIn(commits);
  const docs = behind.length > 0 ? ` (${listSome(behind.map(({ path }) => path))})` : '';
  const statements = [
    ...excuses.map((reason) => `${UNAFFECTED}: ${reason}${docs}`),
    ...(isEmbedded ? [] : docsCommitsIn(commits).map((oid) => `${UPDATED}: ${oid}`)),
  ];
  const where = isEmbedded ? '' : ` in ${home.path}`;
  const waysOut = [
    `If it is still true: ${addTrailer(`${UNAFFECTED}: <reason>`)}`,
    ...(isEmbedded ? [] : [`If it is updated already, use the trailer "${UPDATED}: <that commit of the docs>".`]),
  ].join('. ');
  const findings = (excuses.length > 0 ? [] : behind).map(
    ({ path, covered }): Finding => ({
      path,
      message: `It covers ${listSome(covered)}, which this branch changes, and did not change with it. ${waysOut}`,
      next: `update and commit ${path}${where}, then: kernel ship run`,
    }),
  );
  return { findings, statements };
}
