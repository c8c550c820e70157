import { join } from 'node:path';
import type { DocsHome } from './docs-home.ts';
import type { Project } from './project.ts';

export type LedgerHome = Pick<DocsHome, 'path' | 'repo' | 'trunk' | 'prefix' | 'name' | 'repos'>;

function embedded({ repo, trunk }: Project, folder = 'project-docs'): LedgerHome {
  return { path: join(repo.root, folder), repo, trunk, prefix: `${folder}/`, name: undefined, repos: [] };
}

/** Where tasks and decisions are kept: in the docs home, or else where `kernel init` would put that. */
export function ledgerHome(project: Project): LedgerHome {
  return project.docsHome ?? embedded(project);
}

/** The same by the policy in force alone, so that a change cannot move the decisions out of the gate's sight. */
export function gatingLedgerHome(project: Project): LedgerHome {
  const { docsHome, config } = project;
  return docsHome && (docsHome.name !== undefined || config.repos) ? docsHome : embedded(project, config.docs);
}
