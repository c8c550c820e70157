import { shellQuote } from '../../base/text.ts';
import { isProtected, type Project } from '../../project/project.ts';
import { compilePattern, type RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import type { Subject } from '../subject.ts';
import { endsWithin, PATTERN_TIME_MS, tooSlow } from './time-limit.ts';

/** What is wrong with a branch's name, or nothing. */
export function misnaming(rule: RuleNamed<'branch-name'>, project: Pick<Project, 'config' | 'trunk'>, branch: string) {
  if (isProtected(project, branch)) return undefined;
  let matches = false;
  const test = () => {
    matches = compilePattern(rule.pattern, rule.ignoreCase ? 'i' : '').test(branch);
  };
  if (!endsWithin(PATTERN_TIME_MS, test)) return tooSlow(rule.pattern);
  return matches ? undefined : `${rule.message ?? 'Rename the branch.'} ("${branch}" does not match ${rule.pattern})`;
}

export function branchName(rule: RuleNamed<'branch-name'>, { config, trunk, change: { branch } }: Subject): Finding[] {
  const message = branch && misnaming(rule, { config, trunk }, branch);
  return message ? [{ message, next: `git branch -m ${shellQuote(branch)} <new name>` }] : [];
}
