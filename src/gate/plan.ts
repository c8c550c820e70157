import { posix } from 'node:path';
import { Failure } from '../base/failure.ts';
import { globTest, type PathTest } from '../base/glob.ts';
import { suggestion } from '../base/suggest.ts';
import type { Change } from '../git/change.ts';
import { isRegularFile } from '../git/diff.ts';
import { type CheckConfig, STAGES, type Stage } from '../project/schema.ts';
import { type Classifier, classifier, isOnlyDocs } from './classify.ts';
import type { BuiltIn, Gate } from './gate.ts';
import { requiredOf } from './required.ts';

export interface PlannedCommand {
  name: string;
  config: CheckConfig;
  /** The changed paths that selected it; none where it was named or is only needed by another. */
  selectedBy: string[];
  /** The files that it works on, for a fixer or a command with {files}. Its pass covers only these. */
  files: string[] | undefined;
  needs: PlannedCommand[];
  /** Whether a difference at this path voids its pass. */
  dependsOn: PathTest;
}

export interface Plan {
  classes: string[];
  classOf: Classifier;
  builtIns: BuiltIn[];
  /** Each comes after those that it needs. */
  commands: PlannedCommand[];
}

export interface PlanRequest {
  stage: Stage;
  /** Exactly these checks and what they need, whether or not the change selects them. */
  only?: readonly string[] | undefined;
}

export function takesFiles(config: CheckConfig): boolean {
  return config.run.includes('{files}');
}

function isDue(stage: Stage, asked: Stage): boolean {
  return STAGES.indexOf(stage) <= STAGES.indexOf(asked);
}

function selector({ files, on }: CheckConfig, classOf: Classifier): PathTest {
  if (files) return globTest(files);
  return (path) => (on ? classOf(path).some((name) => on.includes(name)) : !isOnlyDocs(classOf(path)));
}

function planCommand(
  name: string,
  config: CheckConfig,
  needs: PlannedCommand[],
  change: Change,
  classOf: Classifier,
  isRequiredBy: PathTest | undefined,
) {
  const isChosen = selector(config, classOf);
  const selects: PathTest = (path) => isChosen(path) || isRequiredBy?.(path) === true;
  const worksOnFiles = takesFiles(config) || config.fix === true;
  const own = change.files.filter((file) => selects(file.path));
  const folder = posix.join(config.files ? '.' : (config.cwd ?? '.'), '/').replace(/^\.\//, '');
  const files = own.filter((file) => isRegularFile(file) && file.path.startsWith(folder)).map((file) => file.path);
  const isInput = config.inputs && globTest(config.inputs);
  const isOwnInput: PathTest = isInput
    ? (path) => isInput(path) || (worksOnFiles && selects(path)) || isRequiredBy?.(path) === true
    : (path) => !isOnlyDocs(classOf(path)) || selects(path);
  return {
    name,
    config,
    needs,
    // A merge makes new content, so whole-tree checks run for what it brings in; others' files are not linted.
    selectedBy: [...own.map((file) => file.path), ...(worksOnFiles ? [] : change.mergedIn.filter(selects))],
    files: worksOnFiles ? files : undefined,
    dependsOn: (path: string) => isOwnInput(path) || needs.some((need) => need.dependsOn(path)),
  };
}

/** The commands with all that they need, each after its needs. */
export function withNeeds(commands: readonly PlannedCommand[]): PlannedCommand[] {
  return [...new Set(commands.flatMap((command) => [...withNeeds(command.needs), command]))];
}

function refuseUnknown(only: readonly string[], known: readonly string[]): void {
  const unknown = only.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new Failure('usage', `The policy has no check "${unknown}".${suggestion(unknown, known)}`, 'kernel classify');
}

export function planChecks(
  { project, builtIns, requirements = [] }: Gate,
  change: Change,
  { stage, only }: PlanRequest,
): Plan {
  const checks = new Map(Object.entries(project.config.checks ?? {}));
  const known = [...builtIns.map(({ name }) => name), ...checks.keys()];
  if (only) refuseUnknown(only, known);
  const classOf = classifier(project.config);
  const paths = [...change.files.map((file) => file.path), ...change.mergedIn];
  const classes = [...new Set(paths.flatMap(classOf))].sort();
  const required = requiredOf(paths, requirements, known);

  const planned = new Map<string, PlannedCommand>();
  const plan = (name: string): PlannedCommand[] => {
    const config = checks.get(name);
    if (!config) return [];
    const command =
      planned.get(name) ??
      planCommand(name, config, config.needs?.flatMap(plan) ?? [], change, classOf, required.get(name));
    planned.set(name, command);
    // Given no files, most tools would read the whole project or wait for input.
    return takesFiles(config) && command.files?.length === 0 ? [] : [command];
  };
  const isWanted = ({ name, config, selectedBy }: PlannedCommand) =>
    only?.includes(name) ??
    ((config.enabled !== false || required.has(name)) &&
      isDue(config.stage ?? 'commit', stage) &&
      selectedBy.length > 0);
  const applies = (check: BuiltIn) =>
    only?.includes(check.name) ??
    (isDue(check.stage, stage) && (required.has(check.name) || (check.applies?.(project, change, classes) ?? true)));

  const commands = withNeeds([...checks.keys()].flatMap(plan).filter(isWanted));
  return { classes, classOf, builtIns: builtIns.filter(applies), commands };
}
