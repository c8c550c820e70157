import { approveVisual } from '../../visual/visual.ts';
import { defineCommand, gateHere } from '../command.ts';
import { nextStepNow } from '../next-step.ts';
import { APPROVAL_REASON } from '../options.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', APPROVAL_REASON),
  async run({ reason }) {
    const gate = await gateHere();
    const approval = await approveVisual(gate, reason);
    const next = await nextStepNow(gate);
    const line = approval ? 'The screenshots are approved.' : 'Before and after are identical: nothing to approve.';
    return { json: { by: approval?.by, at: approval?.at }, lines: [line], next };
  },
});
