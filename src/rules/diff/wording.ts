import { shellQuote } from '../../base/text.ts';
import { shortOid } from '../../git/repo.ts';
import type { DiffKind } from '../../project/schema-rules.ts';
import type { Finding } from '../finding.ts';
import { ALLOW_MARK, type Fault } from './inspect.ts';

const MENDS: Record<DiffKind, string> = {
  'conflict-marker': 'Finish resolving the conflict.',
  secret: 'Read it from the environment.',
  'private-key': 'Keep it outside the repository.',
  'env-file': 'Add it to .gitignore, and commit an .env.example without the values.',
  'large-file': 'Keep it in Git LFS or outside the repository.',
  'focused-test': 'It turns the other tests off; remove the focus.',
};

/** The commit that brought a fault in, and its first parent. */
export interface Culprit {
  commit: string;
  parent: string | undefined;
}

/** `isInHistory`: the fault is committed, and of a kind that a later commit cannot take back. */
export function findingOf({ kind, label, path, line }: Fault, isInHistory: boolean, culprit?: Culprit): Finding {
  const history = isInHistory ? ' Deleting it now leaves it in history: edit the commit that added it.' : '';
  const mark = line ? `write ${ALLOW_MARK} on the line, or ` : '';
  const falseAlarm = `If it is a false alarm, ${mark}list the path under diff.allow.${kind} in kernel.json.`;
  const finding: Finding = { path, message: `${label}. ${MENDS[kind]}${history} ${falseAlarm}` };
  if (line) finding.line = line;
  if (culprit) {
    finding.commit = culprit.commit;
    finding.next = `git rebase -i ${culprit.parent ? shortOid(culprit.parent) : '--root'}`;
  } else if (!line && !isInHistory) {
    finding.next = `git reset -q -- ${shellQuote(`:(top,literal)${path}`)}`;
  }
  return finding;
}
