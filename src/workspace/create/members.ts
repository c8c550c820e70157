import { basename, join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { mainCheckout, memberOf } from '../member.ts';
import type { Member } from '../record.ts';
import { openSibling } from '../siblings.ts';

/** A member with the project whose settings and policy it is made by. */
export interface Part {
  member: Member;
  project: Project;
}

function partOf(project: Project, name: string, root: string, isDocs = false): Part {
  return { project, member: { ...memberOf(project, name, root), isDocs } };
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
  const mendName: Next = `kernel workspace new ${name} --repo <a key of "repos" in kernel.json>`;
  const code = names.map(async (one) =>
    partOf(one === docsHome.name ? project : await openSibling(project, one, mendName), one, join(folder, one)),
  );
  const docs = docsHome.name ? await loadProject(docsHome.repo) : project;
  const docsName = names.includes(basename(anchor)) ? `${basename(anchor)}-docs` : basename(anchor);
  return [...(await Promise.all(code)), partOf(docs, docsName, join(folder, docsName), true)];
}
