import { listSome } from '../../base/text.ts';
import { currentChange, readOnly, stagedCopy, wholeBranch, workingChange } from '../../gate/changes.ts';
import { type PlannedCommand, planChecks } from '../../gate/plan.ts';
import { describeRoute, routeOf } from '../../gate/route.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { describeTaken } from '../gate-report.ts';
import { oneValue } from '../options.ts';

const SHOWN_FILES = 50;

function whySelected(command: PlannedCommand, all: readonly PlannedCommand[]): string {
  if (command.selectedBy.length > 0) return `selected by ${listSome(command.selectedBy)}`;
  return `needed by ${listSome(all.filter(({ needs }) => needs.includes(command)).map(({ name }) => name))}`;
}

export default defineCommand({
  options: (parser) =>
    parser
      .option('staged', { type: 'boolean', describe: 'What is staged (the default, where something is)' })
      .option('base', { ...oneValue('The working tree against this revision'), conflicts: 'staged' }),
  async run({ staged, base }) {
    const opened = await gateHere();
    const gate = { ...opened, project: readOnly(opened.project) };
    const { project } = gate;
    const taken = await (staged
      ? stagedCopy(project.repo)
      : base
        ? workingChange(project, base)
        : currentChange(project));
    const { classes, classOf, builtIns, commands } = planChecks(gate, taken.change, { stage: 'seal' });
    const route = routeOf(
      project.config,
      taken.source === 'staged' ? await wholeBranch(project, taken.change) : taken.change,
    );

    const files = taken.change.files.map(({ path, status }) => ({ path, status, classes: classOf(path) }));
    const selection = [
      ...builtIns.map(({ name, stage }) => ({ check: name, stage, why: 'built in', files: [] })),
      ...commands.map((command) => ({
        check: command.name,
        stage: command.config.stage ?? 'commit',
        why: whySelected(command, commands),
        files: command.selectedBy,
      })),
    ];
    const shown = files.slice(0, SHOWN_FILES).map(({ path, classes }) => ({ path, label: classes.join('+') }));
    const labels = [...selection.map(({ check }) => check), ...shown.map(({ label }) => label)];
    const width = Math.max(8, ...labels.map((label) => label.length + 2));
    const lines: Line[] = [
      `${describeTaken(taken)}${classes.length > 0 ? `: ${classes.join(', ')}` : ''}`,
      ...shown.map(({ path, label }) => ['  ', toned('dim', label.padEnd(width)), path]),
      ...(files.length > SHOWN_FILES ? [`  and ${files.length - SHOWN_FILES} more; --json has all`] : []),
      ['Route: ', toned('bold', route.name), `, since the branch ${describeRoute(route)}`],
      'Checks:',
      ...selection.map(({ check, stage, why }) => ['  ', toned('bold', check.padEnd(width)), `at ${stage}, ${why}`]),
    ];
    return {
      json: {
        classes,
        checks: selection.map(({ check }) => check),
        route: route.name,
        modules: [...route.modules.keys()],
        files,
        selection,
      },
      lines,
    };
  },
});
