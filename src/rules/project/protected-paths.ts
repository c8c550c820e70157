import { globTest } from '../../base/glob.ts';
import type { RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import type { Subject } from '../subject.ts';

export function protectedPaths(rule: RuleNamed<'protected-paths'>, { change }: Subject): Finding[] {
  const isProtected = globTest(rule.files);
  return change.files
    .filter((file) => isProtected(file.path))
    .map(({ path, status, oid }) => ({
      path,
      message: rule.message ?? `This path is protected, and was ${status}. Only a person can allow that.`,
      needsPerson: { refusal: 'protected-paths', subject: `${path} ${oid}` },
    }));
}
