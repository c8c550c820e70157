import { markdownText } from '../../base/markdown.ts';
import type { Seal } from '../../gate/seal.ts';
import { sealMarkdown } from '../../gate/seal-report.ts';
import type { Task } from '../../ledger/ledger.ts';
import { type Plan, planMarkdown } from '../plan.ts';

export interface BodyParts {
  task: Pick<Task, 'id' | 'title' | 'criteria'> | undefined;
  plan: Plan | undefined;
  seal: Seal;
  /** The other repositories in which the same branch changes something. */
  siblings: string[];
}

const START = '<!-- kernel:start v1 -->';
const END = '<!-- kernel:end -->';
const OWN_PART = /<!-- kernel:start[^>]*-->[\s\S]*?<!-- kernel:end -->/;
/** Three of these stay under GitHub's 65,536 characters. */
const SECTION_BYTES = 20_000;

function fitted(section: string): string {
  const bytes = Buffer.from(section);
  if (bytes.length <= SECTION_BYTES) return section;
  const kept = bytes.toString('utf8', 0, bytes.lastIndexOf('\n', SECTION_BYTES));
  return `${kept}\n\n**The rest of this section was cut: it is too long for a request.**`;
}

/** No line starts with anybody's own text, which GitLab would read as a command such as `/merge`. */
export function requestBody({ task, plan, seal, siblings }: BodyParts): string {
  const criteria = task?.criteria.map((criterion) => `- ${markdownText(criterion)}`) ?? [];
  const sections = [
    task && ['## Task', '', `${markdownText(task.id)}: ${markdownText(task.title)}`, '', ...criteria].join('\n'),
    siblings.length > 0 && `The same branch also changes ${siblings.map(markdownText).join(', ')}.`,
    plan && `## Plan\n\n${planMarkdown(plan)}`,
    sealMarkdown(seal),
  ];
  return [START, ...sections.flatMap((section) => (section ? fitted(section.trim()) : [])), END].join('\n\n');
}

/** Replaces kernel's part of a request's body, and keeps what people wrote around it. */
export function withBody(current: string, body: string): string {
  return OWN_PART.test(current) ? current.replace(OWN_PART, () => body) : `${current}\n\n${body}`.trimStart();
}
