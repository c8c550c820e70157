import { lines } from '../base/text.ts';
import { askGit, type GitPlace } from './run.ts';

/** How a reflog names a move that made a commit. */
export const MADE_HERE = /^(?:commit|cherry-pick|revert|am)\b/;

/** Each move of a branch in this clone, newest first, with its time in seconds. */
export async function readReflog(place: GitPlace, branch: string) {
  const format = ['--no-show-signature', '--date=unix', '--format=%H%x00%gd%x00%gs'];
  const log = await askGit(place, ['log', '--walk-reflogs', ...format, `refs/heads/${branch}`, '--']);
  return lines(log ?? '').map((line) => {
    const [oid = '', selector = '', action = ''] = line.split('\0');
    return { oid, at: Number(/\{(\d+)\}$/.exec(selector)?.[1]), isCommit: MADE_HERE.test(action) };
  });
}
