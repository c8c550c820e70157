import { checkedChecks, createAdr } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { checksOf, createdReply, draftOptions, ledgerHere } from '../ledger-reply.ts';
import { textList, textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    draftOptions(parser)
      .option('constraint', {
        ...textOption('The rule that binds the scope once a person accepts it'),
        demandOption: true,
      })
      .option('supersedes', textList('A decision that this one replaces'))
      .option('enforced-by', textList('A check that every change in the scope must pass')),
  async run({ title = '', scope, repo, body, constraint, supersedes, enforcedBy }) {
    const ledger = await ledgerHere();
    const draft = { title, scope, repos: repo, body, constraint, supersedes };
    const adr = await createAdr(ledger, { ...draft, enforcedBy: checkedChecks(checksOf(ledger), enforcedBy) });
    const next = `commit it; on ${ledger.home.trunk.branch}, a person then runs: kernel accept ${adr.id}`;
    return createdReply(ledger, adr, next);
  },
});
