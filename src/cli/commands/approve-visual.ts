import { nextLine } from '../../terminal/output.ts';
import { approveVisual } from '../../visual/visual.ts';
import { defineCommand, gateHere } from '../command.ts';
import { nextStepNow } from '../next-step.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', { type: 'string', describe: 'Why; it is recorded with the approval' }),
  async run({ reason }) {
    const gate = await gateHere();
    const approval = await approveVisual(gate, reason);
    const next = await nextStepNow(gate);
    const line = approval ? 'The screenshots are approved.' : 'Before and after are identical: nothing to approve.';
    return { json: { ok: true, by: approval?.by, at: approval?.at, next }, lines: [line, nextLine(next)] };
  },
});
