import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PathIndex } from '../../base/path-index.ts';
import { listSome } from '../../base/text.ts';
import { workingFiles } from '../../git/disk.ts';
import { cutOffCommits } from '../../git/repo.ts';
import { requireDocsHome } from '../../project/docs-home.ts';
import type { Project } from '../../project/project.ts';
import { type Code, openCodeRepos, trunkFiles } from '../files/code-repos.ts';
import { diskSnapshot, readDocs } from '../files/snapshot.ts';
import { type DocsFinding, deadCovers, inspectDocs, missingDocs, type OpenQuestion } from './inspect.ts';
import { staleDocs } from './stale.ts';

export interface DocsReport {
  ok: boolean;
  docs: number;
  findings: DocsFinding[];
  /** The open NEEDS_HUMAN_INPUT marks. They block nothing. */
  questions: OpenQuestion[];
  notes: string[];
}

const IGNORED = 'git ignores this doc of the standard, so no clone has it; mend .gitignore.';

/** Docs in a repository of their own describe both the default branch and the work in hand. */
async function filesOf(code: Code): Promise<string[]> {
  return (await Promise.all([workingFiles(code.repo), trunkFiles(code)])).flat();
}

export async function lintDocs(project: Project): Promise<DocsReport> {
  const home = requireDocsHome(project);
  const [snapshot, { codes, absent }] = await Promise.all([diskSnapshot(home.repo), openCodeRepos(project, home)]);
  const docs = await readDocs(snapshot, home.prefix);
  const indexes = codes.map(async (code) => {
    return [code.name, new PathIndex(home.shape === 'embedded' ? snapshot.paths : await filesOf(code))] as const;
  });
  const [stale, files, inspected] = await Promise.all([
    staleDocs(home, docs, codes),
    Promise.all(indexes),
    inspectDocs(home, snapshot, docs),
  ]);
  const present = new Set(snapshot.paths);
  const findings = [
    ...missingDocs(home, (path) => !present.has(path)).map((finding) =>
      existsSync(join(home.repo.root, finding.path)) ? { ...finding, message: IGNORED } : finding,
    ),
    ...inspected.findings,
    ...deadCovers(home, docs, new Map(files)),
    ...stale,
  ];
  const bare = docs.filter((doc) => !doc.isPresent && doc.faults.length === 0).map((doc) => home.prefix + doc.path);
  const notes = [
    bare.length > 0 && `No frontmatter, so read on demand and tied to no code: ${listSome(bare, 10)}.`,
    absent.length > 0 && `Not cloned, so their covers were not checked: ${absent.join(', ')}. Run: kernel docs sync`,
    cutOffCommits(home.repo).size > 0 &&
      'This clone is shallow, so a stale doc may go unseen. Run: git fetch --unshallow',
  ].filter((note) => note !== false);
  return { ok: findings.length === 0, docs: docs.length, findings, questions: inspected.questions, notes };
}
