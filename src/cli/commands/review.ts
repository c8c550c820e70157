import type { Next } from '../../base/next.ts';
import { reviewLedger } from '../../ledger/ledger.ts';
import { listUnder } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { ledgerHere, warnOf } from '../ledger-reply.ts';

export default defineCommand({
  async run() {
    const review = await reviewLedger(await ledgerHere());
    const { queue, deadScopes, withoutCriteria, problems } = review;
    warnOf(problems);
    const topics: { heading: string; rows: string[]; next: Next }[] = [
      {
        heading: 'Decisions that wait for a person:',
        rows: queue.map(({ id, title, scope, constraint }) => `${id} ${title} (${scope.join(', ')})\n  ${constraint}`),
        next: 'ask a person to run: kernel <accept or reject> <id>',
      },
      {
        heading: 'Scopes that match no file:',
        rows: deadScopes.map(({ id, title, glob }) => `${id} ${title}: ${glob}`),
        next: 'kernel amend <id> --add-scope <glob> --drop-scope <glob>',
      },
      {
        heading: 'Tasks without criteria:',
        rows: withoutCriteria.map(({ id, title }) => `${id} ${title}`),
        next: 'kernel amend <id> --add-criteria "<what must be true when it is done>"',
      },
    ];
    const open = topics.filter(({ rows }) => rows.length > 0);
    const lines = open.flatMap(({ heading, rows }) => listUnder(heading, rows));
    return {
      json: review,
      lines: open.length > 0 ? lines : ['Nothing waits for review.'],
      next: open.map(({ next }) => next),
    };
  },
});
