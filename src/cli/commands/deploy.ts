import { EXIT } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { formatTime } from '../../base/time.ts';
import { deploy, listDeployments } from '../../docs/docs.ts';
import { shortOid } from '../../git/repo.ts';
import type { Project } from '../../project/project.ts';
import { formatDuration, type Line, toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import type { Reply } from '../reply.ts';

async function history(project: Project, target: string | undefined): Promise<Reply> {
  const { isComplete, damaged, deployments: all } = await listDeployments(project);
  const deployments = all.filter((one) => target === undefined || one.target === target);
  const rows = deployments.map(
    (one) => `${formatTime(one.at)}  ${one.target}  ${shortOid(one.commit)}  ${one.result}  ${one.by}`,
  );
  return {
    json: { isComplete, deployments, damaged },
    lines: rows.length > 0 ? rows : ['Nothing was deployed yet.'],
    notes: [
      isComplete ? undefined : 'The remote did not answer, so these are the ones known here.',
      ...damaged.map((ref) => `${ref} is damaged, and is left out.`),
    ],
  };
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('target', { type: 'string', describe: 'A name under "deploy" in kernel.json' })
      .option('dry-run', { type: 'boolean', default: false, describe: 'Check everything, and deploy nothing' })
      .option('list', { type: 'boolean', describe: 'Show the recorded deployments' }),
  async run({ target, dryRun, list }) {
    const gate = await gateHere();
    if (list) return history(gate.project, target);
    const deployment = await deploy(gate, target, dryRun);
    const what = `${shortOid(deployment.commit)} to ${deployment.target}`;
    if (deployment.result === 'ready') {
      return { json: deployment, lines: [`Would deploy ${what} with: ${deployment.command}`] };
    }
    const { result, exitCode, durationMs, isShared } = deployment;
    const ok = result === 'succeeded';
    const lines: Line[] = [
      ok
        ? [toned('green', 'Deployed '), `${what} in ${formatDuration(durationMs)}`]
        : [toned('red', 'Not deployed: '), `${what} ${result}${exitCode ? ` with exit code ${exitCode}` : ''}`],
      `It is recorded ${isShared ? 'here and on the remote' : 'in this clone'}: kernel deploy --list`,
    ];
    return {
      json: deployment,
      lines,
      next: ok ? undefined : retryAfter('read its output above and check the state of the target'),
      exitCode: ok ? EXIT.done : result === 'interrupted' ? EXIT.interrupted : EXIT.refused,
    };
  },
});
