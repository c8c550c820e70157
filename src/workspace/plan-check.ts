import { type Approval, askApproval, findApproval } from '../approval/approvals.ts';
import { requirePerson } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import { globTest } from '../base/glob.ts';
import { listSome, shellQuote } from '../base/text.ts';
import type { BuiltInReport } from '../gate/gate.ts';
import { describeRoute, type Route, routeOf } from '../gate/route.ts';
import type { Change } from '../git/change.ts';
import type { Project } from '../project/project.ts';
import { PLAN_COMMAND, type Plan, planLines, readPlan } from './plan.ts';

const APPROVE_PLAN = 'kernel approve plan';
const ASK = `ask a person to run: ${APPROVE_PLAN}`;

/** An approval holds for these words on this branch, however the file is laid out. */
function subjectOf(plan: Plan, branch: string | undefined): string {
  return JSON.stringify([branch, plan]);
}

export function planApproval({ repo }: Project, plan: Plan, branch = repo.branch): Approval | undefined {
  return findApproval(repo, 'plan', subjectOf(plan, branch));
}

/** The modules and sensitive files that a branch touches and the plan's scope does not reach. */
export function outsidePlan({ modules, sensitive }: Route, scope: readonly string[]): string[] {
  const isInScope = globTest(scope);
  const isPlanned = (module: string, paths: string[]) =>
    paths.some(isInScope) || scope.some((glob) => glob.startsWith(`${module}/`));
  return [
    ...[...modules].flatMap(([module, paths]) => (isPlanned(module, paths) ? [] : module)),
    ...sensitive.filter((path) => !isInScope(path)),
  ];
}

export function checkPlan(project: Project, change: Change): BuiltInReport {
  const route = routeOf(project.config, change);
  const plan = readPlan(project, change.branch);
  if (!plan) {
    const message = `This branch ${describeRoute(route)}, so it needs a plan that a person approved.`;
    return { findings: [{ message, next: PLAN_COMMAND }] };
  }
  const outside = outsidePlan(route, plan.scope);
  if (outside.length > 0) {
    const next = `kernel workspace plan --add ${outside.map((path) => `--scope ${shellQuote(path)}`).join(' ')}`;
    return { status: 'stale', findings: [{ message: `The plan's scope leaves out ${listSome(outside, 5)}.`, next }] };
  }
  const approval = planApproval(project, plan, change.branch);
  if (!approval) return { findings: [{ message: 'No person has approved the plan as it now reads.', next: ASK }] };
  return { findings: [], statements: [`${approval.by} approved the plan for ${plan.scope.join(', ')}.`] };
}

export async function approvePlan(project: Project, reason: string | undefined): Promise<Approval> {
  requirePerson(APPROVE_PLAN);
  const { repo } = project;
  const plan = readPlan(project);
  if (!plan) throw new Failure('usage', `${repo.branch ?? 'A detached HEAD'} has no plan.`, PLAN_COMMAND);
  const request = { kind: 'plan', subject: subjectOf(plan, repo.branch), summary: `the plan of ${repo.branch}` };
  return askApproval(repo, { ...request, details: planLines(plan), reason });
}
