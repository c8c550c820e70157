import { join } from 'node:path';
import { type Approval, askApproval, findApproval } from '../approval/approvals.ts';
import { requirePerson } from '../approval/person.ts';
import { globTest } from '../base/glob.ts';
import type { Next } from '../base/next.ts';
import { listSome, readText, shellQuote } from '../base/text.ts';
import type { BuiltInReport } from '../gate/gate.ts';
import { describeRoute, type Route, routeOf } from '../gate/route.ts';
import type { Change } from '../git/change.ts';
import type { Repo } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import { globsIn } from '../project/repo-globs.ts';
import { PLAN_COMMAND, type Plan, planLines, readPlan, requirePlan } from './plan.ts';
import { planName } from './plan-path.ts';
import { workspacesOf } from './record.ts';

const APPROVE_PLAN = 'kernel approve plan';
const ASK: Next = `ask a person to run: ${APPROVE_PLAN}`;

/** An approval holds for these words, however the file is laid out, and not for a later branch of the same name. */
function subjectOf({ repo }: Project, plan: Plan, branch = ''): string {
  const name = planName(repo, branch);
  const isWorkspace = workspacesOf(repo).some(({ id }) => id === name);
  const birth = isWorkspace ? '' : readText(join(repo.commonDir, 'logs/refs/heads', branch))?.split('\n', 1)[0];
  return JSON.stringify([name, birth, plan]);
}

/** The repository that holds the plan holds its approval, so that one approval serves all of a workspace. */
function keeper({ repo, docsHome }: Project): Repo {
  return docsHome?.repo ?? repo;
}

export function planApproval(project: Project, plan: Plan, branch = project.repo.branch): Approval | undefined {
  return findApproval(keeper(project), 'plan', subjectOf(project, plan, branch));
}

/** The modules and sensitive files that a branch touches and the plan's scope does not reach. */
export function outsidePlan({ modules, sensitive }: Route, scope: readonly string[]): string[] {
  const isInScope = globTest(scope);
  const isPlanned = (module: string, paths: string[]) =>
    [module, ...paths].some(isInScope) || scope.some((glob) => glob.startsWith(`${module}/`));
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
  const home = project.docsHome;
  const outside = outsidePlan(route, home ? globsIn(home, plan.scope, home.name) : plan.scope);
  if (outside.length > 0) {
    const next: Next = `kernel workspace plan --add ${outside.map((path) => `--scope ${shellQuote(path)}`).join(' ')}`;
    return { status: 'stale', findings: [{ message: `The plan's scope leaves out ${listSome(outside, 5)}.`, next }] };
  }
  const approval = planApproval(project, plan, change.branch);
  if (!approval) return { findings: [{ message: 'No person has approved the plan as it now reads.', next: ASK }] };
  return { findings: [], statements: [`${approval.by} approved the plan for ${plan.scope.join(', ')}.`] };
}

export async function approvePlan(project: Project, reason: string | undefined): Promise<Approval> {
  requirePerson(APPROVE_PLAN);
  const { repo } = project;
  const plan = requirePlan(project);
  const request = {
    kind: 'plan',
    subject: subjectOf(project, plan, repo.branch),
    summary: `the plan of ${repo.branch}`,
  };
  return askApproval(keeper(project), { ...request, details: planLines(plan), reason });
}
