import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { isInside, withSlashes } from '../../base/paths.ts';
import { readText, unlessMissing } from '../../base/text.ts';
import { configFor, type DocsHome, requireDocsHome } from '../../project/docs-home.ts';
import { AGENTS_FILE, CLAUDE_FILE } from '../../project/docs-link.ts';
import type { Project } from '../../project/project.ts';
import { writeAtomic } from '../../store/files.ts';
import { type Code, openCodeRepos, trunkFiles } from '../files/code-repos.ts';
import { folderOf, INDEX, REPO_MAP } from '../files/layout.ts';
import { diskSnapshot, readDocs, type Snapshot } from '../files/snapshot.ts';
import { wordingOf } from '../files/wording.ts';
import { agentGuide } from './agent-guide.ts';
import { type Block, withBlock } from './blocks.ts';
import { docsIndex, repoMap } from './listings.ts';

interface Generated {
  /** The files that differed, from this repository's root. */
  changed: string[];
  /** Code repositories that are not on this machine, and so were passed over. */
  absent: string[];
}

type Target = Block & { path: string };

/** A link is written through, as long as it stays in its repository. */
function realPath(root: string, file: string): string {
  const path = unlessMissing(() => realpathSync(join(root, file))) ?? join(root, file);
  if (isInside(path, root)) return path;
  const next = 'replace the link with a file, then: kernel docs generate';
  throw new Failure('usage', `${join(root, file)} is a link that leaves the repository, so nothing was written.`, next);
}

function agentTargets(home: DocsHome, root: string, name: string | undefined): Target[] {
  const [agents, claude] = [realPath(root, AGENTS_FILE), realPath(root, CLAUDE_FILE)];
  const guide = { path: agents, name: 'agents', text: agentGuide(home, name) };
  const own = readText(claude) ?? '';
  const importsAlready = /^@(?:\.\/)?AGENTS\.md\s*$/m.test(own) && !own.includes('kernel:begin claude');
  return claude === agents || importsAlready
    ? [guide]
    : [guide, { path: claude, name: 'claude', text: `@${AGENTS_FILE}` }];
}

async function mapTarget(home: DocsHome, code: Code, snapshot: Snapshot): Promise<Target> {
  const files =
    home.shape === 'embedded' ? snapshot.paths.filter((path) => !path.startsWith(home.prefix)) : await trunkFiles(code);
  const text = repoMap(files, configFor(home.config, code.name), wordingOf(home.config));
  return { path: realPath(home.repo.root, home.prefix + folderOf(code.name) + REPO_MAP), name: 'repo-map', text };
}

/** Writes the agent files, the index and the repo map. With `check` it only tells which have drifted. */
export async function generateDocs(project: Project, { check = false } = {}): Promise<Generated> {
  const home = requireDocsHome(project);
  const wording = wordingOf(home.config);
  const [snapshot, { codes, absent }] = await Promise.all([diskSnapshot(home.repo), openCodeRepos(project, home)]);
  const index = docsIndex(await readDocs(snapshot, home.prefix), wording);
  const listings = [
    { path: realPath(home.repo.root, home.prefix + INDEX), name: 'index', text: index },
    ...(await Promise.all(codes.map((code) => mapTarget(home, code, snapshot)))),
  ];
  const lacking = listings.find(({ path }) => readText(path) === undefined);
  if (lacking) throw new Failure('usage', `The docs home lacks ${relative(home.path, lacking.path)}.`, 'kernel init');
  const targets = [
    ...listings,
    ...(home.shape === 'satellite' ? agentTargets(home, home.repo.root, undefined) : []),
    ...codes.flatMap(({ repo, name }) => agentTargets(home, repo.root, name)),
  ];

  // All are made before any is written, so that one damaged file stops the whole run.
  const drifted = targets.flatMap(({ path, name, text }) => {
    const shown = withSlashes(relative(project.repo.root, path));
    const before = unlessMissing(() => readFileSync(path)) ?? Buffer.alloc(0);
    const after = withBlock(before, { name, text: `<!-- ${wording.say('generated')} -->\n\n${text}` }, shown);
    return after.equals(before) ? [] : [{ path, shown, after }];
  });
  for (const { path, after } of check ? [] : drifted) {
    writeAtomic(path, after, statSync(path, { throwIfNoEntry: false })?.mode);
  }
  return { changed: drifted.map(({ shown }) => shown), absent };
}
