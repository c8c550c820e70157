import { Failure } from '../base/failure.ts';
import { mendedCommand, type Next } from '../base/next.ts';
import { readText } from '../base/text.ts';
import type { Project } from '../project/project.ts';
import { writeAtomic } from '../store/files.ts';
import { planPath } from './plan-path.ts';
import { formatPlan, oneLine, PARTS, type Plan, parsePlan } from './plan-text.ts';
import { currentWorkspace } from './record.ts';

export { type Plan, planLines, planMarkdown } from './plan-text.ts';

const FLAGS: Record<keyof Plan, string> = {
  scope: '--scope <glob>',
  steps: '--step "<what to do>"',
  checked: '--checked "<what you looked at>"',
  risks: '--risk "<what breaks if it is wrong>"',
};
const LONGEST = 20_000;

export const PLAN_COMMAND: Next = `kernel workspace plan ${Object.values(FLAGS).join(' ')}`;

/** The plan of a branch, in a workspace or not. */
export function readPlan(project: Project, branch = project.repo.branch): Plan | undefined {
  const path = branch && planPath(project, branch);
  const text = path && readText(path);
  return path && text !== undefined ? parsePlan(text, path) : undefined;
}

export function requirePlan(project: Project): Plan {
  const plan = readPlan(project);
  if (plan) return plan;
  throw new Failure('usage', `${project.repo.branch ?? 'A detached HEAD'} has no plan.`, PLAN_COMMAND);
}

/** Each part that is given replaces the plan's, or with `isAdding` is added to it. */
export function recordPlan(project: Project, given: Record<keyof Plan, string[] | undefined>, isAdding: boolean) {
  const { repo, trunk } = project;
  const { branch } = repo;
  if (!branch || branch === trunk.branch) {
    throw new Failure('usage', 'A plan belongs to a branch of its own.', 'kernel workspace new <name>');
  }
  const isWhole = !isAdding && PARTS.every((part) => given[part]);
  const plan = (isWhole ? undefined : readPlan(project)) ?? { scope: [], steps: [], checked: [], risks: [] };
  for (const part of PARTS) {
    const items = given[part]?.map(oneLine).filter(Boolean);
    if (items) plan[part] = isAdding ? [...plan[part], ...items.filter((item) => !plan[part].includes(item))] : items;
  }
  const missing = PARTS.filter((part) => plan[part].length === 0).map((part) => FLAGS[part].split(' ', 1));
  if (missing.length > 0) throw new Failure('usage', `A plan also needs ${missing.join(', ')}.`, PLAN_COMMAND);
  const text = formatPlan(plan, branch, currentWorkspace(repo)?.task);
  if (text.length > LONGEST) {
    throw new Failure('usage', `A plan holds at most ${LONGEST} characters.`, mendedCommand());
  }
  const path = planPath(project, branch);
  writeAtomic(path, text);
  return { path, plan: parsePlan(text, path) };
}
