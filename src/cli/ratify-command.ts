import { relative } from 'node:path';
import { withSlashes } from '../base/paths.ts';
import { ratify } from '../ledger/ledger.ts';
import { CONFIG_FILE } from '../project/parse-config.ts';
import { isProtected } from '../project/project.ts';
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
      const { adr, key, isFirst, isShared, notice } = await ratify(ledger, id, verdict, reason);
      const { repo, trunk, repos } = ledger.home;
      const needsBranch = repos.length === 0 && isShared && isProtected(ledger.project, trunk.branch);
      const paths = [withSlashes(relative(repo.root, adr.path)), ...(isFirst ? [CONFIG_FILE] : [])];
      const share = await shareStep(ledger.home, paths, adr.id);
      const when = isFirst
        ? `once ${trunk.branch} has the ${CONFIG_FILE} that lists this key`
        : 'after their next fetch';
      return {
        json: { id: adr.id, path: adr.path, status: verdict, key, isFirst, isShared },
        notes: [notice],
        lines: [`${adr.id} is ${verdict}, signed with ${key}.${isShared ? ` Other clones have it ${when}.` : ''}`],
        next: needsBranch ? `git switch -c ${adr.id} && ${share}` : share,
      };
    },
  });
}
