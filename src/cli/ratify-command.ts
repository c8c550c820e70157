import { relative } from 'node:path';
import { withSlashes } from '../base/paths.ts';
import { ratify } from '../ledger/ledger.ts';
import { defineCommand } from './command.ts';
import { ID, ledgerHere } from './ledger-reply.ts';
import { textOption } from './options.ts';
import { shareStep } from './share-step.ts';

/** `accept` and `reject` differ only in the verdict. */
export function ratifyCommand(verdict: 'accepted' | 'rejected') {
  return defineCommand({
    options: (parser) =>
      parser
        .positional('id', { ...ID, demandOption: true })
        .option('reason', textOption('Why; it is signed with the verdict')),
    async run({ id, reason }) {
      const ledger = await ledgerHere();
      const { adr, key, isShared, notice } = await ratify(ledger, id, verdict, reason);
      const path = withSlashes(relative(ledger.home.repo.root, adr.path));
      return {
        json: { id: adr.id, path: adr.path, status: verdict, key, isShared },
        notes: [notice],
        lines: [
          `${adr.id} is ${verdict}, signed with ${key}.${isShared ? ' Other clones have it after their next fetch.' : ''}`,
        ],
        next: await shareStep(ledger.project, [path], adr.id),
      };
    },
  });
}
