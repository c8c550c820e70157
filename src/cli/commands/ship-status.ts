import { currentChange, readOnly } from '../../gate/changes.ts';
import { readSeal, sealStands } from '../../gate/seal.ts';
import { gateStatus } from '../../gate/status.ts';
import { type Line, nextLine } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { describeTaken, explainedLines, resultJson } from '../gate-report.ts';
import { isCommitted, nextStep } from '../next-step.ts';

export default defineCommand({
  async run() {
    const opened = await gateHere();
    const project = readOnly(opened.project);
    const taken = await currentChange(project);
    const { classes, results } = await gateStatus({ ...opened, project }, taken.change);
    const seal = readSeal(project.repo);
    const sealed = seal !== undefined && sealStands(seal, results) && (await isCommitted(project, taken));
    const next = await nextStep(project, taken, results);

    const lines: Line[] = [
      `${project.repo.branch ?? 'Detached HEAD'}: ${describeTaken(taken)}; ${sealed ? 'sealed' : 'not sealed'}`,
      ...results.flatMap(explainedLines),
      nextLine(next),
    ];
    const ok = results.every(({ status }) => status === 'passed');
    return {
      json: {
        ok,
        sealed,
        source: taken.source,
        tree: taken.change.tree,
        classes,
        checks: results.map(resultJson),
        next,
      },
      lines,
    };
  },
});
