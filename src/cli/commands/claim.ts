import { Failure } from '../../base/failure.ts';
import { claimTask, describeClaim } from '../../ledger/ledger.ts';
import { indent } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { ID, ledgerHere } from '../ledger-reply.ts';
import { oneValue } from '../options.ts';

const UNITS_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const LONGEST_MS = 30 * 86_400_000;

function milliseconds(typed: string): number {
  const [, count, unit = ''] = /^(\d+(?:\.\d+)?) ?([smhd])$/.exec(String(typed).trim().toLowerCase()) ?? [];
  const time = Number(count) * (UNITS_MS[unit] ?? 0);
  if (time >= 1000 && time <= LONGEST_MS) return time;
  throw new Failure('usage', `"${typed}" is not a time between 1s and 30d.`, 'kernel claim <id> --ttl 90m');
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', { ...ID, demandOption: true })
      .option('ttl', oneValue('How long it lasts without a log entry, such as 90m or 2d; default: 8h')),
  async run({ id, ttl }) {
    const ttlMs = ttl === undefined ? undefined : milliseconds(ttl);
    const { task, claim, isShared, notice } = await claimTask(await ledgerHere(), id, { ttlMs });
    const { holder, expires, frozen } = claim;
    const { path, title, criteria, verify } = task;
    return {
      json: { id: task.id, path, title, criteria, verify, holder, expires, frozen, isShared },
      notes: [notice],
      lines: [
        `${task.id} is ${describeClaim(claim)}: ${title}`,
        ...indent(['Frozen criteria:', ...criteria.map((criterion) => `- ${criterion}`)]),
      ],
      next: 'kernel context',
    };
  },
});
