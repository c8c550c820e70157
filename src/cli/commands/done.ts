import type { Next } from '../../base/next.ts';
import { dirtyPaths } from '../../gate/seal.ts';
import { openGateAt } from '../../hooks/open-gate.ts';
import { completeTask, type Ledger, openLedger } from '../../ledger/ledger.ts';
import { indent, toned } from '../../terminal/output.ts';
import { currentWorkspace } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { resultJson } from '../gate-report.ts';
import { ID, itemJson } from '../ledger-reply.ts';
import { shareStep } from '../share-step.ts';

/** On a branch the record goes with `finish`, so that no task is done for the team before its code is pushed. */
async function nextAfter({ project }: Ledger, id: string, files: string[]): Promise<Next> {
  const { repo, trunk } = project;
  if (repo.branch === undefined || repo.branch === trunk.branch)
    return files.length > 0 ? shareStep(project, files, id) : 'kernel context';
  const isDirty = (await dirtyPaths(repo, files)).length > 0;
  return isDirty ? 'git add -A && git commit && kernel workspace finish --run' : 'kernel workspace finish --run';
}

export default defineCommand({
  options: (parser) => parser.positional('id', ID),
  async run({ id }) {
    const gate = await gateHere();
    const ledger = openLedger(gate.project);
    const { repo } = gate.project;
    const others = currentWorkspace(repo)?.members.filter(({ root, isDocs }) => !isDocs && root !== repo.root) ?? [];
    const gates = [gate, ...(await Promise.all(others.map(({ root }) => openGateAt(root))))];
    const work = { checkouts: gates.map((one) => ({ gate: one })), openGate: openGateAt };
    const { task, checks, files, notice } = await completeTask(ledger, { id, ...work });
    return {
      json: { ...itemJson(task), checks: checks.map(resultJson), files },
      notes: [notice],
      lines: [[toned('green', `${task.id} is done`), `: ${task.title}`], ...indent(task.evidence)],
      next: await nextAfter(ledger, task.id, files),
    };
  },
});
