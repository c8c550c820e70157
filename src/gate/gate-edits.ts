import { posix } from 'node:path';
import toolingGlobs from '../../rules/tooling.json';
import { Failure } from '../base/failure.ts';
import { globTest } from '../base/glob.ts';
import { decode } from '../base/text.ts';
import type { Change } from '../git/change.ts';
import { readObjects } from '../git/objects.ts';
import { parseManifest } from '../project/manifest.ts';
import { CONFIG_FILE } from '../project/parse-config.ts';
import { configAt, policyDifferences } from '../project/policy.ts';
import type { Project } from '../project/project.ts';

/** How a change alters what judges it. None of this is refused; all of it is for a reviewer's eyes. */
export interface GateEdits {
  policy: string[];
  /** Scripts that checks run, and the settings of their tools. */
  tooling: string[];
}

async function policyEdits({ repo }: Project, change: Change): Promise<string[]> {
  if (!change.files.some((file) => file.path === CONFIG_FILE)) return [];
  // A change that mends a broken policy adds all of it.
  const before = await configAt(repo, change.bases[0], 'the base').catch((error) => {
    if (!(error instanceof Failure) || error.kind !== 'usage') throw error;
    return undefined;
  });
  return policyDifferences(before ?? {}, (await configAt(repo, change.tree, 'this change')) ?? {});
}

function pathsNamedIn(command: string, folder: string): string[] {
  return command.split(/[\s;&|()<>="'`]+/).map((word) => posix.join(folder, word));
}

export async function gateEdits(project: Project, change: Change): Promise<GateEdits> {
  const checks = Object.values(project.config.checks ?? {});
  const folders = [...new Set(['.', ...checks.map(({ cwd = '.' }) => cwd)])];
  const manifests = await readObjects(
    project.repo,
    folders.map((folder) => `${change.tree}:${posix.join(folder, 'package.json')}`),
  );
  const inScripts = manifests.flatMap((manifest, at) => {
    const scripts = parseManifest(manifest && decode(manifest.content))?.scripts ?? {};
    return pathsNamedIn(Object.values(scripts).join(' '), folders[at] ?? '.');
  });
  const named = new Set([...checks.flatMap(({ run, cwd = '.' }) => pathsNamedIn(run, cwd)), ...inScripts]);
  const isTooling = globTest(toolingGlobs);
  const tooling = change.files.map((file) => file.path).filter((path) => named.has(path) || isTooling(path));
  return { policy: await policyEdits(project, change), tooling };
}
