import { Failure, newerKernel } from '../base/failure.ts';
import { markdownText } from '../base/markdown.ts';
import { retryAfter } from '../base/next.ts';
import { formatFrontmatter, parseFrontmatter } from '../docs/docs.ts';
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

type Part = keyof Plan;

const FORMAT = 1;
const HEADINGS: Record<Part, string> = {
  scope: 'Scope',
  steps: 'Steps',
  checked: 'What was checked',
  risks: 'What breaks if it is wrong',
};
export const PARTS = Object.keys(HEADINGS) as Part[];

const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s+/;

export const oneLine = (text: string) => text.normalize().replace(/\s+/g, ' ').trim();

function listed(plan: Plan, part: Part, spell = (text: string) => text): string[] {
  return plan[part].map((text, at) => `${part === 'steps' ? `${at + 1}.` : '-'} ${spell(text)}`);
}

/** An item may be wrapped over several lines, but a glob never is. */
function itemsOf(part: Part, body: string): string[] {
  const items = part === 'scope' ? body.split('\n') : body.split(new RegExp(`\\n\\s*\\n|(?=${BULLET.source})`, 'm'));
  return items
    .map((item) =>
      oneLine(item.replace(BULLET, '')).replace(/^`([^`]*)`$/, (all, glob) => (part === 'scope' ? glob : all)),
    )
    .filter(Boolean);
}

export function parsePlan(text: string, path: string): Plan {
  const broken = (cause: string) => new Failure('usage', `${path}: ${cause}`, retryAfter(`mend or delete ${path}`));
  const { fields, body, fault } = parseFrontmatter(text);
  if (fault) throw broken(fault.message);
  if (Number(fields.format) > FORMAT) {
    throw newerKernel(path);
  }
  const plan: Plan = { scope: [], steps: [], checked: [], risks: [] };
  let part: Part | undefined;
  for (const [, marks = '', heading = '', section = ''] of body.matchAll(/^ {0,3}(#+)(.*)((?:\n(?! {0,3}#).*)*)/gm)) {
    const named = PARTS.find((one) => HEADINGS[one].toLowerCase() === oneLine(heading).replace(/:$/, '').toLowerCase());
    // What stands under a deeper heading is still part of what a person approves.
    part = named ?? (marks.length > 2 ? part : undefined);
    if (part) plan[part].push(...itemsOf(part, section));
  }
  const empty = PARTS.find((one) => plan[one].length === 0);
  if (empty) throw broken(`There is nothing under "## ${HEADINGS[empty]}".`);
  return plan;
}

export function formatPlan(plan: Plan, branch: string, task: string | undefined): string {
  const section = (part: Part) =>
    [`## ${HEADINGS[part]}`, '', ...listed(plan, part, part === 'scope' ? (glob) => `\`${glob}\`` : undefined)].join(
      '\n',
    );
  const fields = { format: FORMAT, status: 'draft', read_policy: 'never-default', branch, task };
  return formatFrontmatter(fields, `\n# Plan: ${markdownText(branch)}\n\n${PARTS.map(section).join('\n\n')}\n`);
}

/** For a request's body: every word shows as typed. */
export function planMarkdown(plan: Plan): string {
  const section = (part: Part) => [`**${HEADINGS[part]}**`, '', ...listed(plan, part, markdownText)].join('\n');
  return PARTS.map(section).join('\n\n');
}

export function planLines(plan: Plan): string[] {
  return PARTS.flatMap((part) => [`${HEADINGS[part]}:`, ...indent(listed(plan, part))]);
}
