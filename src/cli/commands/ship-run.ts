import { EXIT } from '../../base/failure.ts';
import { plural } from '../../base/text.ts';
import { applyFixes } from '../../gate/apply-fixes.ts';
import { currentChange } from '../../gate/changes.ts';
import { runGate } from '../../gate/run.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import { toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { describeTaken, refusalLines, resultJson } from '../gate-report.ts';
import { nextStep } from '../next-step.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('checks', { type: 'string', array: true, describe: 'Only these checks, whatever the change selects' })
      .option('fresh', { type: 'boolean', describe: 'Run again what has passed already' }),
  async run({ checks = [], fresh }) {
    const gate = await gateHere();
    const { repo } = gate.project;
    const taken = await currentChange(gate.project);
    const only = checks.length > 0 ? checks : undefined;
    const { change, classes, results } = await runGate(gate, taken, { stage: 'seal', only, fresh });
    // No run can supply a review or an approval, so one that is still to come fails nothing here.
    const measured = results.filter(({ kind }) => kind !== 'statement');
    const refusals = refusalsOf(measured, change.tree, 'kernel ship run');
    const ok = refusals.length === 0;
    if (ok) await applyFixes(repo, taken, change.tree);

    const next =
      only && ok ? 'kernel ship status' : await nextStep(gate.project, { ...taken, change }, ok ? results : measured);
    const count = ok ? measured.length : measured.filter(({ status }) => status !== 'passed').length;
    const summary = toned(ok ? 'green' : 'red', `${plural(count, 'check')} ${ok ? 'passed' : 'did not pass'}`);
    return {
      json: { source: taken.source, tree: change.tree, classes, checks: results.map(resultJson) },
      lines: [[summary, ` (${describeTaken(taken)})`], ...refusalLines(refusals)],
      next,
      exitCode: ok ? EXIT.done : EXIT.refused,
    };
  },
});
