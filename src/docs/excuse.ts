import type { Commit } from '../git/history.ts';

export const TRAILER = 'Docs-Unaffected';

// Any line counts, because a squash merge indents the messages that it joins and puts more text after them.
const EXCUSE = new RegExp(
  `^[ \\t]*${TRAILER}[ \\t]*:[ \\t]*(?!<.*>\\s*$)(\\S.*(?:\\n[ \\t]+(?![\\w-]+:)\\S.*)*)`,
  'im',
);

/** The reasons that commits give for leaving the docs alone. */
export function excusesIn(commits: readonly Commit[]): string[] {
  return commits.flatMap(({ message }) => EXCUSE.exec(message)?.[1]?.replace(/\s+/g, ' ').trim() ?? []);
}
