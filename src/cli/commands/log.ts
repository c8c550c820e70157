import { describeClaim, logNote } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { ledgerHere, warn } from '../ledger-reply.ts';
import { oneValue } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('text', { type: 'string', array: true, describe: 'The note; after "--" it may start with a dash' })
      .option('task', oneValue('Log on this task, whoever holds it; default: yours')),
  async run(args) {
    const note = [...(args.text ?? []), ...((args['--'] ?? []) as string[])].join(' ');
    const { task, entry, claim, notice } = await logNote(await ledgerHere(), note, args.task);
    warn(notice);
    return {
      json: { ok: true, id: task.id, ...entry, expires: claim?.expires, notice },
      lines: [`Logged on ${task.id}${claim ? `, which is ${describeClaim(claim)}` : ''}.`],
    };
  },
});
