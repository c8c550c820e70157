import { globTest } from '../base/glob.ts';
import { changeAdditions, touches } from '../git/added-lines.ts';
import type { Passage } from '../git/patch.ts';
import type { Finding } from './finding.ts';
import type { Subject } from './subject.ts';

export async function checkRules({ repo, change, config }: Subject): Promise<Finding[]> {
  const rules = (config.rules ?? []).map((rule) => ({
    applies: globTest(rule.files ?? ['**']),
    pattern: new RegExp(rule.pattern),
    message: rule.message ?? `This matches the forbidden pattern ${rule.pattern}.`,
  }));
  const read = (path: string, { line, text }: Passage) =>
    rules
      .filter(({ applies }) => applies(path))
      .flatMap(({ pattern, message }) =>
        text.split('\n').flatMap((content, at) => (pattern.test(content) ? [{ path, line: line + at, message }] : [])),
      );
  const additions = await changeAdditions(repo, change, { read });
  return additions.flatMap(({ added, notes }) => notes.filter(({ line }) => touches(added, line)));
}
