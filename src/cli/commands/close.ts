import { closeTask } from '../../ledger/ledger.ts';
import { nextLine } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { ID, itemJson, ledgerHere, shareTaskStep, warn } from '../ledger-reply.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', { ...ID, demandOption: true })
      .option('reason', { ...textOption('Why it will not be done'), demandOption: true }),
  async run({ id, reason }) {
    const ledger = await ledgerHere();
    const { task, notice } = await closeTask(ledger, id, reason);
    warn(notice);
    return {
      json: { ok: true, ...itemJson(task), notice },
      lines: [`Closed ${task.id}: ${task.title}`, nextLine(await shareTaskStep(ledger, task.id))],
    };
  },
});
