import { lintDocs } from '../../docs/docs.ts';
import { describeFinding } from '../../rules/finding.ts';
import { listUnder } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { lintJson, lintLines, MEND_DOCS } from '../docs-report.ts';
import { findingsOutcome } from '../findings-report.ts';

export default defineCommand({
  async run() {
    const report = await lintDocs((await gateHere()).project);
    const lines = [
      ...listUnder('Open questions, which block nothing:', report.questions.map(describeFinding)),
      ...lintLines(report),
    ];
    return { json: lintJson(report), lines, ...findingsOutcome(report.ok, MEND_DOCS) };
  },
});
