import { shortOid } from '../../git/repo.ts';
import { openGateAt } from '../../hooks/open-gate.ts';
import { rehearsePush } from '../../hooks/pre-push.ts';
import { indent, type Line, toned } from '../../terminal/output.ts';
import { type FinishedRepo, loadFinish } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { afterMerge } from '../next-step.ts';
import { OVERRIDE } from '../options.ts';

function finishedLines({ branch, base, commit, outcome, url, notes }: FinishedRepo, prefix: string): Line[] {
  const [verb, rest] = {
    opened: ['Opened', url],
    updated: ['Updated', url],
    pushed: ['Pushed', url ? `${branch}. Open its request at ${url}` : branch],
    merged: ['Merged', `${branch} into ${base} at ${shortOid(commit)}`],
    'already merged': ['Already merged:', url ?? branch],
  }[outcome];
  return [[prefix, toned('green', `${verb}`), ` ${rest}`], ...indent(notes)];
}

export default defineCommand({
  options: (parser) =>
    parser
      .option('run', { type: 'boolean', default: false, describe: 'Run the gate and seal first' })
      .option('merge', {
        type: 'boolean',
        default: false,
        describe: 'Land on the default branch, if the policy allows',
      })
      .option('override', OVERRIDE),
  async run({ run, merge, override }) {
    const hooks = { openGate: openGateAt, rehearsePush };
    const [here, { finish }] = await Promise.all([gateHere(), loadFinish()]);
    const { repos, task, notes } = await finish(here, { run, merge, override }, hooks);
    const awaitsMerge = repos.some(({ outcome, branch, base }) => !outcome.endsWith('merged') && branch !== base);
    return {
      json: { url: repos.find(({ url }) => url)?.url, task, repos, notes },
      lines: [
        ...(task ? [`${task} is done${awaitsMerge ? ' once this is merged' : ''}.`] : []),
        ...repos.flatMap((repo) => finishedLines(repo, repos.length > 1 ? `${repo.name}: ` : '')),
        ...notes,
      ],
      next: awaitsMerge ? afterMerge(here.project) : undefined,
    };
  },
});
