import type { Next } from '../../base/next.ts';
import { checkedChecks, createTask, uncommittedRecord } from '../../ledger/ledger.ts';
import { currentWorkspace } from '../../workspace/workspace.ts';
import { defineCommand } from '../command.ts';
import { checksOf, createdReply, draftOptions, ledgerHere } from '../ledger-reply.ts';
import { textList } from '../options.ts';
import { shareStep } from '../share-step.ts';

export default defineCommand({
  options: (parser) =>
    draftOptions(parser)
      .option('criteria', textList('What must be true when it is done'))
      .option('verify', textList("A check that proves it; default: the branch's whole gate"))
      .option('blocked-by', textList('A task that must be finished first'))
      .option('local', { type: 'boolean', describe: 'Keep it in this clone, out of every commit' }),
  async run({ title = '', scope, body, criteria, verify, blockedBy, local }) {
    const ledger = await ledgerHere();
    const draft = { title, scope, body, criteria, blockedBy, isLocal: local };
    const task = await createTask(ledger, { ...draft, verify: checkedChecks(checksOf(ledger), verify) });
    const amend: Next = `kernel amend ${task.id} --add-criteria "<what must be true when it is done>"`;
    const start: Next = task.blockedBy.length > 0 ? `kernel graph ${task.id}` : `kernel claim ${task.id}`;
    const reply = await createdReply(ledger, task, task.criteria.length > 0 ? start : amend);
    // In a docs repository, no commit of the code takes it along.
    if (ledger.project.docsHome?.shape === 'satellite' && !local && !currentWorkspace(ledger.home.repo)) {
      const share = await shareStep(ledger.project, await uncommittedRecord(ledger, task), task.id);
      reply.lines?.push(`To leave it to the team: ${share}`);
    }
    return reply;
  },
});
