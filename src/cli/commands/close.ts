import { closeTask } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { handInTask } from '../hand-in.ts';
import { ID, itemJson, ledgerHere } from '../ledger-reply.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', { ...ID, demandOption: true })
      .option('reason', { ...textOption('Why it will not be done'), demandOption: true }),
  async run({ id, reason }) {
    const ledger = await ledgerHere();
    const { task, notice } = await closeTask(ledger, id, reason);
    const [next = 'kernel context'] = await handInTask(ledger, task.id);
    return {
      json: itemJson(task),
      notes: [notice],
      lines: [`Closed ${task.id}: ${task.title}`],
      next,
    };
  },
});
