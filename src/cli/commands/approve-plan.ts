import { loadPlanCheck } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { nextStepNow } from '../next-step.ts';
import { APPROVAL_REASON } from '../options.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', APPROVAL_REASON),
  async run({ reason }) {
    const gate = await gateHere();
    const { by, at } = await (await loadPlanCheck()).approvePlan(gate.project, reason);
    const next = await nextStepNow(gate);
    return { json: { by, at }, lines: ['The plan is approved, as it now reads.'], next };
  },
});
