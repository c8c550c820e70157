import { PathIndex } from '../../base/path-index.ts';
import type { BuiltInReport, BuiltInSubject } from '../../gate/gate.ts';
import type { Change } from '../../git/change.ts';
import { isRegularFile } from '../../git/diff.ts';
import { type DocsHome, requireDocsHome } from '../../project/docs-home.ts';
import type { Finding } from '../../rules/finding.ts';
import { docPathsIn, readDocs, treeSnapshot } from '../files/snapshot.ts';
import type { DocsFinding } from './inspect.ts';

/** Lints the docs that a change touches, and finds the links that it breaks by deleting from the docs home. */
async function lintChange(home: DocsHome, { tree, files }: Change): Promise<DocsFinding[]> {
  const inHome = files.filter(({ path }) => path.startsWith(home.prefix));
  const deleted = new Set(inHome.filter(({ status }) => status === 'deleted').map(({ path }) => path));
  const written = inHome.filter(isRegularFile).map(({ path }) => path);
  const changed = new Set(docPathsIn(written, home.prefix));
  if (changed.size + deleted.size === 0) return [];

  const [snapshot, { deadCovers, inspectDocs, missingDocs }] = await Promise.all([
    treeSnapshot(home.repo, tree),
    import('./inspect.ts'),
  ]);
  const docs = await readDocs(snapshot, home.prefix, deleted.size > 0 ? undefined : [...changed]);
  const isOwn = ({ path, target = '' }: DocsFinding) =>
    changed.has(path.slice(home.prefix.length)) || deleted.has(target);
  // The code that a docs repository covers may be on any branch of another clone.
  const code = new Map(home.shape === 'embedded' ? [[undefined, new PathIndex(snapshot.paths)]] : []);
  const { findings } = await inspectDocs(home, snapshot, docs);
  return [
    ...missingDocs(home, (path) => deleted.has(path)),
    ...[...findings, ...deadCovers(home, docs, code)].filter(isOwn),
  ];
}

/** A docs repository takes direct pushes, so no reviewer would see a decision go. */
async function guardDecisions({ project, change }: BuiltInSubject, home: DocsHome): Promise<Finding[]> {
  const edited = change.files.filter(({ path, status }) => status !== 'added' && path.startsWith('decisions/'));
  if (home.shape !== 'satellite' || edited.length === 0) return [];
  const { liftedDecisions, openLedger } = await import('../../ledger/ledger.ts');
  const paths = edited.map(({ path }) => path);
  return (await liftedDecisions(openLedger(project, home), change.tree, paths)).map(({ id, path }) => ({
    path,
    message: 'This deletes or voids an accepted decision.',
    next: `put the file back as it was; to retire it, ask a person to run: kernel reject ${id}`,
  }));
}

/** The built-in `docs` check. It reads git's objects, never the disk. */
export async function checkDocs(subject: BuiltInSubject): Promise<BuiltInReport> {
  const home = requireDocsHome(subject.project);
  const holdsDocs = home.name === undefined;
  const holdsCode = home.shape === 'embedded' || !holdsDocs;
  // The subject's repository may keep a change's objects apart, where it cannot be written.
  const here = holdsDocs ? { ...home, repo: subject.repo } : home;
  const findings = holdsDocs
    ? [...(await lintChange(here, subject.change)), ...(await guardDecisions(subject, here))]
    : [];
  // The doc may come in the next commit.
  if (!holdsCode || subject.stage === 'commit') return { findings };
  const together = await (await import('./together.ts')).checkTogether(subject, here);
  return { ...together, findings: [...findings, ...together.findings] };
}
