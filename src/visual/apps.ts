import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { readOnly, workingChange } from '../gate/changes.ts';
import type { Change } from '../git/change.ts';
import { git } from '../git/run.ts';
import type { Project } from '../project/project.ts';
import type { VisualConfig } from '../project/schema-visual.ts';
import { openSibling } from '../workspace/workspace.ts';
import type { Versions } from './store.ts';

const MEND_SIBLINGS = 'mend visual.siblings in kernel.json, then ask a person to run: kernel approve policy';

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

/** The siblings as they are on disk now. `isReading` keeps every write out of them. */
export function siblingApps(project: Project, visual: VisualConfig, isReading: boolean): Promise<App[]> {
  return Promise.all(
    siblingNames(project, visual).map(async (name) => {
      const opened = await openSibling(project, name, MEND_SIBLINGS);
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
