import { localWork } from '../../docs/docs.ts';
import { releaseTask } from '../../ledger/ledger.ts';
import type { Project } from '../../project/project.ts';
import { currentWorkspace } from '../../workspace/workspace.ts';
import { defineCommand } from '../command.ts';
import { handInTask } from '../hand-in.ts';
import { ID, ledgerHere } from '../ledger-reply.ts';
import { textOption } from '../options.ts';
import { pushSteps } from '../share-step.ts';

/** Whoever takes the task next, in another clone, needs its branch. */
async function branchSteps(project: Project, branch: string | undefined) {
  const { repo } = project;
  if (!branch || branch !== repo.branch) return [];
  const places = currentWorkspace(repo)?.members.filter(({ isDocs }) => !isDocs) ?? [repo];
  return pushSteps(project, await Promise.all(places.map(({ root }) => localWork(root, undefined))));
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', ID)
      .option('reason', { ...textOption('Why, for whoever takes it next'), demandOption: true }),
  async run({ id: typed, reason }) {
    const ledger = await ledgerHere();
    const { id, branch, entry, notice } = await releaseTask(ledger, reason, typed);
    const steps = [...(entry ? await handInTask(ledger, id) : []), ...(await branchSteps(ledger.project, branch))];
    return {
      json: { id, log: entry?.path },
      notes: [notice],
      lines: [`Released ${id}.`],
      next: steps.length > 0 ? steps : 'kernel context',
    };
  },
});
