import { EXIT } from '../../base/failure.ts';
import { plural } from '../../base/text.ts';
import { checkLedger } from '../../ledger/ledger.ts';
import { indent, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { checksOf, describeProblem, ledgerHere } from '../ledger-reply.ts';

export default defineCommand({
  async run() {
    const ledger = await ledgerHere();
    const { tasks, decisions, problems } = await checkLedger(ledger, checksOf(ledger));
    const ok = problems.length === 0;
    const verdict = ok ? toned('green', 'No findings') : toned('red', plural(problems.length, 'finding'));
    return {
      json: { ok, tasks, decisions, findings: problems.map(({ kind, ...rest }) => ({ check: kind, ...rest })) },
      lines: [
        [verdict, ` in ${plural(tasks, 'task')} and ${plural(decisions, 'decision')}`],
        ...indent(problems.map((problem) => `[${problem.kind}] ${describeProblem(problem)}`)),
        ...(ok ? [] : [nextLine('undo each hand edit with git restore, then: kernel check')]),
      ],
      exitCode: ok ? EXIT.done : EXIT.findings,
    };
  },
});
