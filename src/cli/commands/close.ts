import { closeTask } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { ID, itemJson, ledgerHere, warn } from '../ledger-reply.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', { ...ID, demandOption: true })
      .option('reason', { ...textOption('Why it will not be done'), demandOption: true }),
  async run({ id, reason }) {
    const { task, notice } = await closeTask(await ledgerHere(), id, reason);
    warn(notice);
    return { json: { ok: true, ...itemJson(task), notice }, lines: [`Closed ${task.id}: ${task.title}`] };
  },
});
