import { completeTask, openLedger } from '../../ledger/ledger.ts';
import { indent, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { resultJson } from '../gate-report.ts';
import { ID, itemJson, warn } from '../ledger-reply.ts';

export default defineCommand({
  options: (parser) => parser.positional('id', ID),
  async run({ id }) {
    const gate = await gateHere();
    const ledger = openLedger(gate.project);
    const { task, checks, files, notice } = await completeTask(ledger, { id, gates: [gate] });
    warn(notice);
    const isApart = ledger.home.repo.root !== gate.project.repo.root;
    const commit = isApart ? 'kernel session close' : "commit the task's record with your work";
    return {
      json: { ok: true, ...itemJson(task), checks: checks.map(resultJson), files, notice },
      lines: [
        [toned('green', `${task.id} is done`), `: ${task.title}`],
        ...indent(task.evidence),
        nextLine(files.length > 0 ? commit : 'kernel context'),
      ],
    };
  },
});
