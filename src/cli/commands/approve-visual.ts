import { nextLine } from '../../terminal/output.ts';
import { approveVisual } from '../../visual/visual.ts';
import { defineCommand, gateHere } from '../command.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', { type: 'string', describe: 'Why; it is recorded with the approval' }),
  async run({ reason }) {
    const approval = await approveVisual(await gateHere(), reason);
    const line = approval ? 'The screenshots are approved.' : 'Before and after are identical: nothing to approve.';
    return { json: { ok: true, by: approval?.by, at: approval?.at }, lines: [line, nextLine('kernel ship seal')] };
  },
});
