import { readFileSync } from 'node:fs';
import {
  describeClaim,
  describeEntry,
  type Item,
  type Ledger,
  readClaims,
  readDecision,
  readItem,
  readLog,
  type Task,
} from '../../ledger/ledger.ts';
import { say, warn } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { ID, itemJson, ledgerHere, warnOf } from '../ledger-reply.ts';
import type { Reply } from '../reply.ts';

async function showTask(ledger: Ledger, task: Task, wantsLog: boolean | undefined): Promise<Reply> {
  const [claims, { entries, problems }] = await Promise.all([readClaims(ledger), readLog(task)]);
  const claim = task.status === 'open' ? claims.get(task.id) : undefined;
  warnOf([...task.flaws, ...problems]);
  const json = { ...itemJson(task), claim, log: entries };
  if (wantsLog) return { json, lines: entries.map(describeEntry) };
  // Stdout is the file alone, so what is kept beside it goes to stderr.
  if (claim) say([`${task.id} is ${describeClaim(claim)}.`]);
  const latest = entries.at(-1);
  if (latest) say([`Latest of the log (kernel show ${task.id} --log): ${describeEntry(latest)}`]);
  return { json, raw: readFileSync(task.path) };
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('id', { ...ID, demandOption: true })
      .option('log', { type: 'boolean', describe: "Print the task's log instead" }),
  async run({ id, log }) {
    const ledger = await ledgerHere();
    const item = await readItem<Item['type']>(ledger, id, log ? 'task' : undefined);
    if (item.type === 'task') return showTask(ledger, item, log);
    const { standing, ratified, supersededBy, flaws } = await readDecision(ledger, item);
    warnOf(flaws);
    if (standing !== item.status && flaws.length === 0) {
      warn(`${item.id} is ${standing}${supersededBy ? ` by ${supersededBy}` : ''}; its file does not say so.`);
    }
    return { json: { ...itemJson(item), status: standing, ratified, supersededBy }, raw: readFileSync(item.path) };
  },
});
