import { signature } from '../../approval/person.ts';
import { PathIndex } from '../../base/path-index.ts';
import { listSome, plural } from '../../base/text.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { readCommits } from '../../git/history.ts';
import { listRefs } from '../../git/remotes.ts';
import { openRepo } from '../../git/repo.ts';
import { type DocsHome, requireDocsHome } from '../../project/docs-home.ts';
import type { Project } from '../../project/project.ts';
import { readCatalogue } from '../files/catalogue.ts';
import { openCodeRepos } from '../files/code-repos.ts';
import { coversIn } from '../files/covers.ts';
import { today } from '../files/dates.ts';
import { HANDOFFS, SESSIONS } from '../files/layout.ts';
import { wordingOf } from '../files/wording.ts';
import { lintDocs } from '../lint/lint.ts';
import { publishRecords } from './publish.ts';
import { writeRecord } from './records.ts';

export interface Notes {
  summary: string | undefined;
  decisions: readonly string[];
  pitfalls: readonly string[];
  rules: readonly string[];
  handoff: string | undefined;
}

const bullets = (items: readonly string[]) =>
  items.map((item) => `- ${item.trim().replaceAll('\n', '\n  ')}`).join('\n');

/** Returns the files that it wrote: none where there is nothing to note. */
async function writeNotes({ repo, config }: Project, home: DocsHome, notes: Notes): Promise<string[]> {
  const { say } = wordingOf(config);
  const about = { owner: (await signature(home.repo)).by, repo: home.name, branch: repo.branch };
  const [date, topic] = [today(), [home.name, repo.branch].filter(Boolean).join(' ')];
  const records = [
    {
      folder: SESSIONS,
      title: `${say('session')}: ${date} ${topic}`,
      fields: { ...about, rules: notes.rules.length > 0 ? notes.rules : undefined },
      sections: {
        [say('summary')]: notes.summary,
        [say('decisions')]: bullets(notes.decisions),
        [say('pitfalls')]: bullets(notes.pitfalls),
        [say('rules')]: bullets(notes.rules),
      },
    },
    {
      folder: HANDOFFS,
      title: `${say('handoff')}: ${date} ${topic}`,
      fields: about,
      sections: { [say('summary')]: notes.handoff },
    },
  ];
  return records
    .filter(({ sections }) => Object.values(sections).some((text) => text?.trim()))
    .map((record) => writeRecord(home, { ...record, date, topic }).path);
}

/** What exists only in this worktree. */
export async function localWork(root: string, name: string | undefined) {
  const repo = await openRepo(root);
  const [uncommitted, fetched] = await Promise.all([uncommittedPaths(repo, 'all'), listRefs(repo, ['refs/remotes'])]);
  const range = repo.head && fetched.length > 0 ? [repo.head, ...fetched.map(({ oid }) => `^${oid}`)] : [];
  const commits = range.length > 0 ? (await readCommits(repo, range)).length : 0;
  return { name, path: root, branch: repo.branch, uncommitted, commits };
}

/** The lint goes by commits; this adds the docs whose code is edited on disk while they are not. */
function staleOnDisk(home: DocsHome, work: readonly Awaited<ReturnType<typeof localWork>>[]) {
  const edited = new Set(work.find(({ path }) => path === home.repo.root)?.uncommitted);
  const docs = readCatalogue(home).filter((doc) => !edited.has(home.prefix + doc.path));
  const inCode = work.filter(({ name }) => home.shape === 'embedded' || name !== undefined);
  return inCode.flatMap(({ name, uncommitted }) => {
    const index = new PathIndex(uncommitted);
    return docs.flatMap((doc) => {
      const paths = index.matching(coversIn(doc, home, name));
      const message = `It covers ${plural(paths.length, 'uncommitted file')}: ${listSome(paths)}.`;
      return paths.length > 0 ? [{ path: home.prefix + doc.path, message }] : [];
    });
  });
}

/** Saves the notes first, so that no finding and no fault can lose them. */
export async function closeSession(project: Project, notes: Notes) {
  const home = requireDocsHome(project);
  const files = await writeNotes(project, home, notes);
  const published = home.shape === 'satellite' ? await publishRecords(home, files) : undefined;
  const current = { ...home, repo: await openRepo(home.repo.root) };
  const [report, { codes }] = await Promise.all([
    lintDocs({ ...project, docsHome: current }),
    openCodeRepos(project, home),
  ]);
  const work = await Promise.all([
    ...codes.map(({ repo, name }) => localWork(repo.root, name)),
    ...(published ? [localWork(home.path, undefined)] : []),
  ]);
  const findings = report.findings.filter(({ rule }) => rule !== 'stale');
  return {
    files,
    published,
    stale: [...report.findings.filter(({ rule }) => rule === 'stale'), ...staleOnDisk(home, work)],
    unpushed: work.filter(({ uncommitted, commits }) => uncommitted.length + commits > 0),
    lint: { ...report, findings, ok: findings.length === 0 },
  };
}
