import { findItems } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { ledgerHere, warnOf } from '../ledger-reply.ts';
import { oneValue } from '../options.ts';

const STATUSES = 'open claimed blocked finished done closed proposed accepted rejected superseded'.split(' ');

const lowerCase = (typed: string) => String(typed).toLowerCase();

export default defineCommand({
  options: (parser) =>
    parser
      .positional('query', { type: 'string', array: true, describe: 'Words that must all appear' })
      .option('status', {
        ...oneValue('One or several, with commas; "open" includes the next three'),
        array: true,
        nargs: 1,
        choices: STATUSES,
        coerce: (typed: string[]) => lowerCase(typed.join()).split(','),
      })
      .option('type', { ...oneValue('Only tasks, or only decisions'), choices: ['task', 'adr'], coerce: lowerCase })
      .option('scope', oneValue('A file, folder or glob that its scope reaches')),
  async run({ query = [], status, type, scope }) {
    const ledger = await ledgerHere();
    const { items, problems } = await findItems(ledger, {
      query: query.join(' '),
      statuses: status,
      type: type as 'task' | 'adr' | undefined,
      scope,
    });
    warnOf(problems);
    const rows = items.map(
      ({ id, status, title, holder }) =>
        `${id.padEnd(18)} ${status.padEnd(10)} ${title}${holder ? ` (${holder})` : ''}`,
    );
    return { json: { items, problems }, lines: [rows.join('\n') || 'No task or decision matches.'] };
  },
});
