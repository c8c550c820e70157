import { globTest } from '../../base/glob.ts';
import { listSome } from '../../base/text.ts';
import type { RuleNamed } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import type { Subject } from '../subject.ts';

export async function together(rule: RuleNamed<'together'>, subject: Subject): Promise<Finding[]> {
  // The companion may come in the next commit.
  if (subject.stage === 'commit') return [];
  const changed = (await subject.wholeBranch()).files.map((file) => file.path);
  const [path, ...others] = changed.filter(globTest(rule.files));
  const exceptions = rule.require.filter((glob) => glob.startsWith('!'));
  const missing = rule.require.filter(
    (glob) => !exceptions.includes(glob) && !changed.some(globTest([glob, ...exceptions])),
  );
  if (path === undefined || missing.length === 0) return [];
  const cause = `the branch changes ${listSome([path, ...others])}, but not ${missing.join(' or ')}`;
  return [{ path, message: `${rule.message ?? 'These files change together.'} (${cause})` }];
}
