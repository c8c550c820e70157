import type { RuleConfig, RuleNamed } from '../project/schema-rules.ts';
import type { Finding } from './finding.ts';
import { branchName } from './project/branch-name.ts';
import { forbid } from './project/forbid.ts';
import { imports } from './project/imports.ts';
import { noComments } from './project/no-comments.ts';
import { protectedPaths } from './project/protected-paths.ts';
import { together } from './project/together.ts';
import type { Subject } from './subject.ts';

type Judge<Rule> = (rule: Rule, subject: Subject) => Finding[] | Promise<Finding[]>;

const RULES: { [Name in RuleConfig['rule']]: Judge<RuleNamed<Name>> } = {
  'no-comments': noComments,
  imports,
  forbid,
  together,
  'protected-paths': protectedPaths,
  'branch-name': branchName,
};

export async function checkRules(subject: Subject): Promise<Finding[]> {
  const findings: Finding[][] = [];
  // One at a time, so that only one batch of files is in memory.
  for (const rule of subject.config.rules ?? []) {
    findings.push(await (RULES[rule.rule] as Judge<RuleConfig>)(rule, subject));
  }
  // Several rules may fail to parse one file.
  return [...new Map(findings.flat().map((finding) => [JSON.stringify(finding), finding])).values()];
}
