import { releaseTask } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { handInTask } from '../hand-in.ts';
import { ID, ledgerHere } from '../ledger-reply.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', ID)
      .option('reason', { ...textOption('Why, for whoever takes it next'), demandOption: true }),
  async run({ id: typed, reason }) {
    const ledger = await ledgerHere();
    const { id, entry, notice } = await releaseTask(ledger, reason, typed);
    return {
      json: { id, log: entry?.path },
      notes: [notice],
      lines: [`Released ${id}.`],
      next: entry ? await handInTask(ledger, id) : 'kernel context',
    };
  },
});
