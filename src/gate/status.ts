import type { Change } from '../git/change.ts';
import type { CheckResult, Gate } from './gate.ts';
import { type PlanRequest, planChecks } from './plan.ts';
import { Receipts } from './receipts.ts';
import type { GateRun } from './run.ts';
import { runBuiltIns } from './run-built-ins.ts';

/** Where each required check stands, from receipts alone: no command runs and nothing is written. */
export async function gateStatus(
  gate: Gate,
  change: Change,
  request: PlanRequest = { stage: 'seal' },
): Promise<GateRun> {
  const plan = planChecks(gate, change, request);
  const receipts = new Receipts(gate.project.repo);
  const [builtIns, holding] = await Promise.all([
    runBuiltIns(gate.project, plan.builtIns, change, request),
    receipts.holdingFor(plan.commands, change.tree),
  ]);
  const commands = plan.commands.map((command): CheckResult => {
    const { name } = command;
    const receipt = holding.get(command);
    if (receipt)
      return { name, kind: 'command', status: receipt.passed ? 'passed' : 'failed', receipt, reason: receipt.reason };
    return { name, kind: 'command', status: receipts.hasPassedOn(command, change.branch) ? 'stale' : 'missing' };
  });
  return { change, classes: plan.classes, results: [...builtIns, ...commands] };
}
