import type { Next } from '../../base/next.ts';
import { reviewLedger } from '../../ledger/ledger.ts';
import { indent, type Line, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { ledgerHere, warnOf } from '../ledger-reply.ts';

function section(title: string, rows: string[], next: Next): Line[] {
  return rows.length > 0 ? [[toned('bold', title)], ...indent(rows), nextLine(next)] : [];
}

export default defineCommand({
  async run() {
    const review = await reviewLedger(await ledgerHere());
    const { queue, deadScopes, withoutCriteria, problems } = review;
    warnOf(problems);
    const lines = [
      ...section(
        'Decisions that wait for a person',
        queue.flatMap(({ id, title, scope, constraint }) => [
          `${id} ${title} (${scope.join(', ')})`,
          `  ${constraint}`,
        ]),
        'ask a person to run: kernel <accept or reject> <id>',
      ),
      ...section(
        'Scopes that match no file',
        deadScopes.map(({ id, title, glob }) => `${id} ${title}: ${glob}`),
        'kernel amend <id> --add-scope <glob> --drop-scope <glob>',
      ),
      ...section(
        'Tasks without criteria',
        withoutCriteria.map(({ id, title }) => `${id} ${title}`),
        'kernel amend <id> --add-criteria "<what must be true when it is done>"',
      ),
    ];
    return { json: review, lines: lines.length > 0 ? lines : ['Nothing waits for review.'] };
  },
});
