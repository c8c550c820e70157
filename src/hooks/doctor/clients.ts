import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { CLIENT_MANIFEST, clientHomes, syncClientFiles } from '../../agents/agents.ts';
import { listSome, readText } from '../../base/text.ts';
import type { Project } from '../../project/project.ts';
import { type Diagnosis, fixable, ok, problem } from './diagnosis.ts';

/** A client lets the action run when it cannot start its hook. */
function examinePath(): Diagnosis[] {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  if (folders.some((folder) => existsSync(join(folder, 'kernel')))) return [];
  const message = "kernel is not on PATH, so the agents' clients cannot start the guard";
  return [{ status: 'note', message, next: 'install kernel globally, then: kernel doctor' }];
}

function examineSwitches(root: string): Diagnosis[] {
  const files = ['settings.json', 'settings.local.json'].map((name) => join(root, '.claude', name));
  return [...files, join(clientHomes().claude, 'settings.json')]
    .filter((path) => /"disableAllHooks"\s*:\s*true/.test(readText(path) ?? ''))
    .map((path) =>
      problem(`${path} turns Claude Code's hooks off`, 'remove "disableAllHooks" from it, then: kernel doctor'),
    );
}

export async function examineClients(project: Project): Promise<Diagnosis[]> {
  const { repo, config, docsHome } = project;
  const isSetUp = docsHome?.name !== undefined || existsSync(join(repo.root, CLIENT_MANIFEST));
  if (!isSetUp || config.agents?.clients?.length === 0) return [];
  const files = await syncClientFiles(project, { mode: 'dry-run' });
  const due = files.filter(({ action }) => action !== 'keep').map(({ path }) => path);
  const state =
    due.length > 0
      ? fixable(`the agent clients' files are missing or out of date: ${listSome(due)}`, () => syncClientFiles(project))
      : ok("the agent clients' files are up to date");
  return [state, ...examinePath(), ...examineSwitches(repo.root)];
}
