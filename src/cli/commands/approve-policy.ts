import { approvePolicy } from '../../project/approve-policy.ts';
import { defineCommand, repoHere } from '../command.ts';
import { APPROVAL_REASON } from '../options.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', APPROVAL_REASON),
  async run({ reason }) {
    const approval = await approvePolicy(await repoHere(), reason);
    const line = approval ? 'This kernel.json is now in force in this clone.' : 'This kernel.json is in force already.';
    return { json: { by: approval?.by, at: approval?.at }, lines: [line] };
  },
});
