import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { suggestion } from '../base/suggest.ts';
import { readOnly, workingChange } from '../gate/changes.ts';
import type { Change } from '../git/change.ts';
import { openRepo } from '../git/repo.ts';
import { git } from '../git/run.ts';
import { loadProject, type Project } from '../project/project.ts';
import type { VisualConfig } from '../project/schema-visual.ts';
import { currentWorkspace } from '../workspace/workspace.ts';
import type { Versions } from './store.ts';

/** A repository whose server takes part in a capture. Only a sibling has a name. */
export interface App extends Versions {
  project: Project;
  serve: string;
  change: Change;
  /** The index that holds the change's tree. */
  index?: string | undefined;
}

/** The photographed repository comes first. */
export type Apps = [App, ...App[]];

export async function appOf(project: Project, serve: string, taken: Pick<App, 'change' | 'index'>, name?: string) {
  const { bases, tree } = taken.change;
  const before = await git(project.repo, ['rev-parse', `${bases[0]}^{tree}`]);
  return { ...taken, project, serve, name, before, after: tree } satisfies App;
}

/** Those that `siblings` lists, and those whose port one of the workspace's `values` names. */
function siblingNames({ config, docsHome }: Project, visual: VisualConfig): string[] {
  const values = Object.values(config.workspace?.values ?? {});
  const named = (docsHome?.repos ?? []).filter(({ name }) => values.some((value) => value.includes(`{${name}.`)));
  const names = new Set([...Object.keys(visual.siblings ?? {}), ...named.map(({ name }) => name)]);
  return [...names].filter((name) => name !== docsHome?.name);
}

/** In a workspace that spans the sibling, its worktree there; else its own checkout. */
async function openSibling({ repo, docsHome }: Project, name: string): Promise<Project> {
  const known = docsHome?.repos ?? [];
  const listed = known.find((one) => one.name === name);
  if (!listed) {
    const hint = suggestion(
      name,
      known.map((one) => one.name),
    );
    const cause = `visual.siblings names "${name}", which is not one of the project's "repos".${hint}`;
    throw new Failure('usage', cause, 'mend kernel.json, then ask a person to run: kernel approve policy');
  }
  const root = currentWorkspace(repo)?.members.find((member) => member.name === name)?.root ?? listed.path;
  if (existsSync(join(root, '.git'))) return loadProject(await openRepo(root));
  throw new Failure('environment', `The app needs ${name}, which is not cloned at ${root}.`, 'kernel docs sync');
}

/** The siblings as they are on disk now. `isReading` keeps every write out of them. */
export function siblingApps(project: Project, visual: VisualConfig, isReading: boolean): Promise<App[]> {
  return Promise.all(
    siblingNames(project, visual).map(async (name) => {
      const opened = await openSibling(project, name);
      const serve = visual.siblings?.[name] ?? opened.config.visual?.serve;
      if (!serve) {
        const next: Next = `add "siblings": { "${name}": "<the command that serves it>" } to "visual" in kernel.json, then ask a person to run: kernel approve policy`;
        throw new Failure('usage', `The app needs ${name}, and nothing says how to start it.`, next);
      }
      const sibling = isReading ? readOnly(opened) : opened;
      return appOf(sibling, serve, await workingChange(sibling), name);
    }),
  );
}
