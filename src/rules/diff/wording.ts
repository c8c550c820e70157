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

/** `commit` is the one that brought the fault in, where it is part of history. */
export function findingOf({ kind, label, path, line }: Fault, commit?: string): Finding {
  const history = commit ? ' Removing it in a later commit leaves it in history: edit this commit.' : '';
  const mark = line ? `write ${ALLOW_MARK} on the line, or ` : '';
  const falseAlarm = `If it is a false alarm, ${mark}list the path under diff.allow.${kind} in kernel.json.`;
  const finding: Finding = { path, message: `${label}. ${MENDS[kind]}${history} ${falseAlarm}` };
  if (line) finding.line = line;
  if (commit) return { ...finding, commit, next: `git rebase -i ${shortOid(commit)}^` };
  return line ? finding : { ...finding, next: `git rm --cached -- ${shellQuote(`:(top,literal)${path}`)}` };
}
