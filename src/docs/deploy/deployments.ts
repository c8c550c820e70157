import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import { newerKernel } from '../../base/failure.ts';
import { readMessageRefs, swapRefs, writeMessageCommit } from '../../git/message-refs.ts';
import { fetch, push } from '../../git/porcelain.ts';
import { hasRemote } from '../../git/remotes.ts';
import type { Project } from '../../project/project.ts';

const deploymentSchema = v.object({
  by: v.string(),
  at: v.pipe(v.string(), v.isoTimestamp()),
  target: v.string(),
  commit: v.string(),
  command: v.string(),
  checks: v.array(v.string()),
  result: v.picklist(['succeeded', 'failed', 'timed out', 'interrupted']),
  exitCode: v.nullable(v.number()),
  durationMs: v.number(),
});
const storedSchema = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: v.number() }));

export type Deployment = v.InferOutput<typeof deploymentSchema>;

const FORMAT = 1;
const REFS = 'refs/kernel/deployments/';

/**
 * A ref and not a file: a file would dirty the commit just deployed, on a branch that takes no direct push. Returns
 * whether the remote has it too. One that it did not get goes along with the next.
 */
export async function recordDeployment(project: Project, deployment: Deployment): Promise<boolean> {
  const { repo, trunk } = project;
  const to = await writeMessageCommit(
    repo,
    `deploy ${deployment.target}`,
    JSON.stringify({ format: FORMAT, ...deployment }),
  );
  const ref = `${REFS}${Date.parse(deployment.at)}-${randomBytes(4).toString('hex')}`;
  await swapRefs(repo, [{ ref, from: undefined, to }]);
  return (
    (await hasRemote(repo, trunk.remote)) &&
    (await push(repo, trunk.remote, [`${REFS}*:${REFS}*`], { silenceMs: 30_000 })).ok
  );
}

/** Newest first. `isComplete` is false where the remote could not be asked. A damaged record hides no other. */
export async function listDeployments(project: Project) {
  const { repo, trunk } = project;
  const isComplete =
    !(await hasRemote(repo, trunk.remote)) || (await fetch(repo, trunk.remote, [`${REFS}*:${REFS}*`])).ok;
  const [deployments, damaged]: [Deployment[], string[]] = [[], []];
  for (const { ref, body } of await readMessageRefs(repo, [REFS])) {
    const stored = v.safeParse(storedSchema, body);
    if (stored.success && stored.output.format > FORMAT) throw newerKernel('The record of a deployment');
    const read = v.safeParse(deploymentSchema, stored.output);
    if (read.success) deployments.push(read.output);
    else damaged.push(ref);
  }
  return { isComplete, damaged, deployments: deployments.sort((one, other) => other.at.localeCompare(one.at)) };
}
