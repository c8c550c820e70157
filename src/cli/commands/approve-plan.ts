import { nextLine } from '../../terminal/output.ts';
import { loadPlanCheck } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { nextStepNow } from '../next-step.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', { type: 'string', describe: 'Why; it is recorded with the approval' }),
  async run({ reason }) {
    const gate = await gateHere();
    const { by, at } = await (await loadPlanCheck()).approvePlan(gate.project, reason);
    const next = await nextStepNow(gate);
    return { json: { ok: true, by, at, next }, lines: ['The plan is approved, as it now reads.', nextLine(next)] };
  },
});
