import { currentChange, readOnly } from '../../gate/changes.ts';
import { gateStatus } from '../../gate/status.ts';
import type { Line } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { describeTaken, explainedLines, resultJson } from '../gate-report.ts';
import { progressOf } from '../next-step.ts';

export default defineCommand({
  async run() {
    const opened = await gateHere();
    const project = readOnly(opened.project);
    const taken = await currentChange(project);
    const { classes, results } = await gateStatus({ ...opened, project }, taken.change);
    const { sealed, next } = await progressOf(project, taken, results);

    const lines: Line[] = [
      `${project.repo.branch ?? 'Detached HEAD'}: ${describeTaken(taken)}; ${sealed ? 'sealed' : 'not sealed'}`,
      ...results.flatMap(explainedLines),
    ];
    const ok = results.every(({ status }) => status === 'passed');
    return {
      json: { ok, sealed, source: taken.source, tree: taken.change.tree, classes, checks: results.map(resultJson) },
      lines,
      next,
    };
  },
});
