import { join, relative } from 'node:path';
import { type ClientFile, type SyncOptions, syncClientFiles } from '../agents/agents.ts';
import { isCheckout, withSlashes } from '../base/paths.ts';
import { plural } from '../base/text.ts';
import { openRepo } from '../git/repo.ts';
import { readDocsLink } from '../project/docs-link.ts';
import { loadProject, type Project } from '../project/project.ts';
import type { Line } from '../terminal/output.ts';
import { listUnder } from '../terminal/output.ts';

export const GLOBAL_OPTION = {
  type: 'boolean',
  describe: "Also put the guard, skills and roles into the agent clients' settings in your home folder",
} as const;

/** A code repository goes with its docs repository, and that with each code repository that is linked to it here. */
async function relatedProjects({ docsHome: home }: Project): Promise<Project[]> {
  if (home?.shape !== 'satellite') return [];
  if (home.name !== undefined) return [await loadProject(home.repo)];
  const cloned = home.repos.filter(({ path }) => isCheckout(path));
  const repos = await Promise.all(cloned.map(({ path }) => openRepo(path)));
  return Promise.all(repos.filter(readDocsLink).map((repo) => loadProject(repo)));
}

/** The clients' files of the same repositories that get AGENTS.md, with paths from this one's root. */
export async function syncProjectClients(project: Project, options: SyncOptions = {}): Promise<ClientFile[]> {
  const files: ClientFile[] = [];
  for (const one of [project, ...(await relatedProjects(project))]) {
    const shown = (path: string) => withSlashes(relative(project.repo.root, join(one.repo.root, path)));
    files.push(...(await syncClientFiles(one, options)).map((file) => ({ ...file, path: shown(file.path) })));
  }
  return files;
}

export function changedPaths(files: readonly ClientFile[]): string[] {
  return files.filter(({ action }) => action !== 'keep').map(({ path }) => path);
}

function keptLines(files: readonly ClientFile[]): Line[] {
  const kept = files.filter(({ action }) => action === 'keep');
  return listUnder(
    'Left as it is:',
    kept.map(({ path, reason }) => `${path}: ${reason}`),
  );
}

/** There are about a hundred, so they are counted by folder. */
export function clientLines(files: readonly ClientFile[], heading: string): Line[] {
  const paths = changedPaths(files);
  const folders = paths.map((path) => /^.*?\.\w+[\\/](?:skills|agents|rules)(?=[\\/])/.exec(path)?.[0] ?? path);
  const rows = [...new Set(folders)].map((folder) => {
    const within = paths.filter((_, at) => folders[at] === folder);
    return within.length === 1 ? `${within[0]}` : `${folder} (${plural(within.length, 'file')})`;
  });
  const needsTrust = files.some(({ path, action }) => action !== 'keep' && /codex.hooks\.json$/.test(path));
  return [
    ...listUnder(heading, rows),
    ...keptLines(files),
    ...(needsTrust ? ['Codex runs a hook only once a person has approved it under /hooks.'] : []),
  ];
}
