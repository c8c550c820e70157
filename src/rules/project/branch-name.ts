import { shellQuote } from '../../base/text.ts';
import { isProtected, locatePolicy } from '../../project/project.ts';
import { compilePattern, type RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import type { Subject } from '../subject.ts';
import { endsWithin, PATTERN_TIME_MS, tooSlow } from './time-limit.ts';

export async function branchName(
  rule: RuleNamed<'branch-name'>,
  { repo, change, config }: Subject,
): Promise<Finding[]> {
  const { branch } = change;
  if (!branch) return [];
  let matches = false;
  const test = () => {
    matches = compilePattern(rule.pattern, rule.ignoreCase ? 'i' : '').test(branch);
  };
  if (!endsWithin(PATTERN_TIME_MS, test)) return [{ message: tooSlow(rule.pattern) }];
  if (matches || isProtected({ config, trunk: (await locatePolicy(repo)).trunk }, branch)) return [];
  const message = `${rule.message ?? 'Rename the branch.'} ("${branch}" does not match ${rule.pattern})`;
  return [{ message, next: `git branch -m ${shellQuote(branch)} <new name>` }];
}
