import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { markdownText } from '../base/markdown.ts';
import { readText } from '../base/text.ts';
import type { Project } from '../project/project.ts';
import { repoState } from '../store/state.ts';
import { indent } from '../terminal/output.ts';

export interface Plan {
  /** Globs of the paths that the work may touch. */
  scope: string[];
  steps: string[];
  /** What was looked at before planning. */
  checked: string[];
  /** What breaks if the plan is wrong. */
  risks: string[];
}

export const HEADINGS: Record<keyof Plan, string> = {
  scope: 'Scope',
  steps: 'Steps',
  checked: 'What was checked',
  risks: 'What breaks if it is wrong',
};
export const PARTS = Object.keys(HEADINGS) as (keyof Plan)[];

export const PLAN_COMMAND =
  'kernel workspace plan --scope <glob> --step "<what>" --checked "<what you looked at>" --risk "<what breaks>"';

export function planPath({ repo }: Project, branch: string): string {
  return join(repoState(repo).folder, 'plans', `${encodeURIComponent(branch)}.md`);
}

export function parsePlan(text: string, path: string): Plan {
  const plan: Plan = { scope: [], steps: [], checked: [], risks: [] };
  for (const section of text.split(/^#+[ \t]+/m)) {
    const [heading = '', ...body] = section.split(/\r?\n/);
    const part = PARTS.find((one) => HEADINGS[one].toLowerCase() === heading.trim().toLowerCase());
    if (part)
      plan[part].push(...body.map((line) => line.replace(/^\s*(?:[-*+]|\d+[.)])\s+/, '').trim()).filter(Boolean));
  }
  const empty = PARTS.find((part) => plan[part].length === 0);
  if (empty) throw new Failure('usage', `${path} has nothing under "## ${HEADINGS[empty]}".`, 'kernel workspace plan');
  return plan;
}

/** The plan of the branch that is checked out, in a workspace or not. */
export function readPlan(project: Project, branch = project.repo.branch): Plan | undefined {
  const path = branch && planPath(project, branch);
  const text = path && readText(path);
  return path && text !== undefined ? parsePlan(text, path) : undefined;
}

function listed(plan: Plan, part: keyof Plan, spell = (text: string) => text): string[] {
  return plan[part].map((text, at) => `${part === 'steps' ? `${at + 1}.` : '-'} ${spell(text)}`);
}

/** For a request's body: every word shows as typed. */
export function planMarkdown(plan: Plan): string {
  const section = (part: keyof Plan) => [`**${HEADINGS[part]}**`, '', ...listed(plan, part, markdownText)].join('\n');
  return PARTS.map(section).join('\n\n');
}

export function planLines(plan: Plan): string[] {
  return PARTS.flatMap((part) => [`${HEADINGS[part]}:`, ...indent(listed(plan, part))]);
}
