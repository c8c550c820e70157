import { compilePattern, type RuleNamed } from '../../project/schema-rules.ts';
import { MEGABYTE } from '../additions.ts';
import type { Finding } from '../finding.ts';
import { addedSources } from '../source/added-sources.ts';
import type { Subject } from '../subject.ts';
import { endsWithin, PATTERN_TIME_MS, tooSlow } from './time-limit.ts';

const MS_PER_MEGABYTE = 500;

export async function forbid(rule: RuleNamed<'forbid'>, subject: Subject): Promise<Finding[]> {
  const pattern = compilePattern(rule.pattern, rule.ignoreCase ? 'i' : '');
  const message = rule.message ?? `This line matches the forbidden pattern ${rule.pattern}`;
  const findings: Finding[] = [];
  // The policy spells the pattern out, and must not be refused for that.
  for await (const batch of addedSources(subject, rule.files, (path) => path !== 'kernel.json')) {
    const place = { path: '', line: 0 };
    const search = () => {
      for (const { path, text, added } of batch) {
        const lines = text.split(/\r?\n/);
        place.path = path;
        for (const [first, last] of added) {
          for (place.line = first; place.line <= last; place.line++) {
            if (pattern.test(lines[place.line - 1] ?? '')) findings.push({ ...place, message });
          }
        }
      }
    };
    const megabytes = batch.reduce((sum, { size }) => sum + size, 0) / MEGABYTE;
    if (!endsWithin(PATTERN_TIME_MS + megabytes * MS_PER_MEGABYTE, search)) {
      return [...findings, { ...place, message: tooSlow(rule.pattern) }];
    }
  }
  return findings;
}
