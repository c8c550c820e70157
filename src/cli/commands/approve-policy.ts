import { approvePolicy } from '../../project/approve-policy.ts';
import { defineCommand, repoHere } from '../command.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', { type: 'string', describe: 'Why; it is recorded with the approval' }),
  async run({ reason }) {
    const approval = await approvePolicy(await repoHere(), reason);
    const line = approval ? 'This kernel.json is now in force in this clone.' : 'This kernel.json is in force already.';
    return { json: { ok: true, by: approval?.by, at: approval?.at }, lines: [line] };
  },
});
