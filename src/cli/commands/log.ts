import { describeClaim, logNote } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { ledgerHere } from '../ledger-reply.ts';
import { oneValue, passedOn } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('text', { type: 'string', array: true, describe: 'The note; after "--" it may start with a dash' })
      .option('task', oneValue('Log on this task, whoever holds it; default: yours')),
  async run(args) {
    const note = [...(args.text ?? []), ...passedOn(args)].join(' ');
    const { task, entry, claim, notice } = await logNote(await ledgerHere(), note, args.task);
    return {
      json: { id: task.id, ...entry, expires: claim?.expires },
      notes: [notice],
      lines: [`Logged on ${task.id}${claim ? `, which is ${describeClaim(claim)}` : ''}.`],
    };
  },
});
