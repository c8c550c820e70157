import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { suggestion } from '../../base/suggest.ts';
import { openRepo, type Repo } from '../../git/repo.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { currentWorkspace, type Member, memberAt } from '../record.ts';

/** A member with the project whose settings and policy it is made by. */
export interface Part {
  member: Member;
  project: Project;
}

function mainCheckout(repo: Repo): string {
  if (basename(repo.commonDir) === '.git') return dirname(repo.commonDir);
  const workspace = currentWorkspace(repo);
  return (workspace && memberAt(workspace, repo)?.source) ?? repo.root;
}

function partOf(project: Project, name: string, root: string, isDocs = false): Part {
  const { repo, trunk } = project;
  const places = { root, source: mainCheckout(repo), commonDir: repo.commonDir };
  return { project, member: { name, ...places, trunk, base: '', isDocs, variables: {}, envFiles: [] } };
}

async function openSibling({ docsHome }: Project, name: string): Promise<Project> {
  const repos = docsHome?.repos ?? [];
  const path = repos.find((one) => one.name === name)?.path;
  if (!path) {
    const names = repos.map((one) => one.name);
    const cause = `This project has no repository "${name}".${suggestion(name, names)}`;
    throw new Failure('usage', cause, 'kernel workspace new <name> --repo <a key of "repos" in kernel.json>');
  }
  const project = existsSync(join(path, '.git')) ? await loadProject(await openRepo(path)) : undefined;
  if (project?.docsHome?.name === name) return project;
  throw new Failure('environment', `The repository ${name} is not set up at ${path}.`, 'kernel docs sync');
}

/**
 * The repositories of a new workspace: this one, those that were named, and their docs repository. Worktrees go
 * beside the main checkout and not into it, where test runners and agents would find every file twice.
 */
export async function chooseParts(project: Project, name: string, wanted: readonly string[]): Promise<Part[]> {
  const { docsHome, repo } = project;
  const anchor = mainCheckout(docsHome?.repo ?? repo);
  const folder = join(`${anchor}.workspaces`, name);
  if (docsHome?.shape !== 'satellite') {
    if (wanted.length === 0) return [partOf(project, basename(anchor), folder)];
    const cause = '--repo is for a project whose docs repository names several repositories.';
    throw new Failure('usage', cause, `kernel workspace new ${name}`);
  }
  const names = [...new Set([...(docsHome.name ? [docsHome.name] : []), ...wanted])];
  const code = names.map(async (one) =>
    partOf(one === docsHome.name ? project : await openSibling(project, one), one, join(folder, one)),
  );
  const docs = docsHome.name ? await loadProject(docsHome.repo) : project;
  const docsName = names.includes(basename(anchor)) ? `${basename(anchor)}-docs` : basename(anchor);
  return [...(await Promise.all(code)), partOf(docs, docsName, join(folder, docsName), true)];
}
