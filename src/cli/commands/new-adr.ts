import { relative } from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { checkedChecks, createAdr } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { checksOf, createdReply, draftOptions, ledgerHere } from '../ledger-reply.ts';
import { textList, textOption } from '../options.ts';
import { shareStep } from '../share-step.ts';

export default defineCommand({
  options: (parser) =>
    draftOptions(parser)
      .option('constraint', {
        ...textOption('The rule that binds the scope once a person accepts it'),
        demandOption: true,
      })
      .option('supersedes', textList('A decision that this one replaces'))
      .option('enforced-by', textList('A check that every change in the scope must pass')),
  async run({ title = '', scope, body, constraint, supersedes, enforcedBy }) {
    const ledger = await ledgerHere();
    const draft = { title, scope, body, constraint, supersedes };
    const adr = await createAdr(ledger, { ...draft, enforcedBy: checkedChecks(checksOf(ledger), enforcedBy) });
    const { repo: holder, trunk } = ledger.home;
    const share = await shareStep(ledger.project, [withSlashes(relative(holder.root, adr.path))], adr.id);
    return createdReply(
      ledger,
      adr,
      share,
      `get it onto ${trunk.branch}, then ask a person to run: kernel accept ${adr.id}`,
    );
  },
});
