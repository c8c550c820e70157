import { askGit } from '../git/run.ts';
import { subjectOf } from './generated.ts';

/** A new commit made within moments of a merge can share its date by chance. */
const MOMENTS_MS = 5000;

/**
 * Whether the commit being made replaces a merge commit. Git tells its hooks nothing of `--amend`, but an amended
 * commit keeps its subject or, in GIT_AUTHOR_DATE, the date on which it was first made.
 */
export async function amendsMerge(root: string, text: string): Promise<boolean> {
  const format = ['--no-commit-header', '--encoding=UTF-8', '--format=%P%x00%at%x00%B'];
  const head = await askGit({ root }, ['rev-list', '--max-count=1', ...format, 'HEAD', '--']);
  const [parents = '', date = '', message = ''] = head?.split('\0') ?? [];
  if (!parents.includes(' ')) return false;
  const keepsDate = process.env.GIT_AUTHOR_DATE?.startsWith(`@${date} `) ?? false;
  return subjectOf(message) === subjectOf(text) || (keepsDate && Date.now() - Number(date) * 1000 > MOMENTS_MS);
}
