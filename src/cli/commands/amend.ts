import { Failure } from '../../base/failure.ts';
import { type Amendment, amendItem, checkedChecks, LISTS } from '../../ledger/ledger.ts';
import { indent } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { checksOf, ID, itemJson, ledgerHere } from '../ledger-reply.ts';
import { oneValue, textList, textOption } from '../options.ts';

const VERBS = ['add', 'drop'] as const;

const optionName = (list: string) => list.replace('By', '-by');

export default defineCommand({
  options(parser) {
    for (const name of LISTS.map(optionName)) {
      for (const verb of VERBS) parser.option(`${verb}-${name}`, textList(`An entry of ${name} to ${verb}`));
      parser.option(name, { array: true, hidden: true });
    }
    return parser
      .positional('id', { ...ID, demandOption: true })
      .option('title', oneValue('The new title'))
      .option('constraint', textOption('The new constraint of a proposed decision'))
      .option('add-body', textOption('A paragraph to append'));
  },
  async run(args) {
    const { id, title, constraint, addBody: body } = args;
    const amendment: Amendment = { add: {}, drop: {}, title, constraint, body };
    for (const list of LISTS) {
      const name = optionName(list);
      if (args[name]) {
        const cause = `A list is never replaced as a whole: it takes --add-${name} and --drop-${name}.`;
        throw new Failure('usage', cause, `kernel amend ${id} --add-${name} <entry>`);
      }
      for (const verb of VERBS) amendment[verb][list] = args[`${verb}-${name}`] as string[] | undefined;
    }
    const given = [title, constraint, body, ...VERBS.flatMap((verb) => Object.values(amendment[verb]))];
    if (given.every((value) => value === undefined)) {
      throw new Failure('usage', 'Nothing to amend was given.', 'kernel amend --help');
    }
    const ledger = await ledgerHere();
    checkedChecks(checksOf(ledger), [...(amendment.add.verify ?? []), ...(amendment.add.enforcedBy ?? [])]);
    const { item, changes, notice } = await amendItem(ledger, id, amendment);
    return {
      json: { ...itemJson(item), changes },
      notes: [notice],
      lines: [changes.length > 0 ? `Amended ${item.id}.` : `${item.id} has that already.`, ...indent(changes)],
    };
  },
});
