import { plural } from '../../base/text.ts';
import { checkLedger } from '../../ledger/ledger.ts';
import { defineCommand } from '../command.ts';
import { findingsLines, findingsOutcome } from '../findings-report.ts';
import { checksOf, ledgerHere, shownPath } from '../ledger-reply.ts';

export default defineCommand({
  async run() {
    const ledger = await ledgerHere();
    const { tasks, decisions, problems } = await checkLedger(ledger, checksOf(ledger));
    const findings = problems.map(({ kind, ...rest }) => ({ check: kind, ...rest }));
    const shown = findings.map((finding) => ({ ...finding, path: shownPath(finding.path) }));
    return {
      json: { tasks, decisions, findings },
      lines: findingsLines(shown, `${plural(tasks, 'task')} and ${plural(decisions, 'decision')}`),
      ...findingsOutcome(findings.length === 0, 'undo each hand edit, then: kernel check'),
    };
  },
});
