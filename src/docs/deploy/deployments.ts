import { randomBytes } from 'node:crypto';
import type { Signature } from '../../approval/person.ts';
import { newerKernel } from '../../base/failure.ts';
import { readMessageRefs, swapRefs, writeMessageCommit } from '../../git/message-refs.ts';
import { fetch, push } from '../../git/porcelain.ts';
import { hasRemote } from '../../git/remotes.ts';
import type { Project } from '../../project/project.ts';

export interface Deployment extends Signature {
  target: string;
  commit: string;
  command: string;
  checks: string[];
  result: 'succeeded' | 'failed' | 'timed out' | 'interrupted';
  exitCode: number | null;
  durationMs: number;
}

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

/** Newest first. `isComplete` is false where the remote could not be asked. */
export async function listDeployments(project: Project) {
  const { repo, trunk } = project;
  const isComplete =
    !(await hasRemote(repo, trunk.remote)) || (await fetch(repo, trunk.remote, [`${REFS}*:${REFS}*`])).ok;
  const deployments = (await readMessageRefs(repo, [REFS])).map(({ body }): Deployment => {
    const { format, ...deployment } = JSON.parse(body);
    if (format > FORMAT) throw newerKernel('The record of a deployment');
    return deployment;
  });
  return { isComplete, deployments: deployments.sort((one, other) => other.at.localeCompare(one.at)) };
}
