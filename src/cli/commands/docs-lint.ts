import { EXIT } from '../../base/failure.ts';
import { lintDocs } from '../../docs/docs.ts';
import { describeFinding } from '../../rules/finding.ts';
import { nextLine } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { lintLines, listUnder } from '../docs-report.ts';

export default defineCommand({
  async run() {
    const report = await lintDocs((await gateHere()).project);
    const lines = [
      ...listUnder('Open questions, which block nothing:', report.questions.map(describeFinding)),
      ...lintLines(report),
      ...(report.ok ? [] : [nextLine('mend these, then: kernel docs lint')]),
    ];
    return { json: report, lines, exitCode: report.ok ? EXIT.done : EXIT.findings };
  },
});
