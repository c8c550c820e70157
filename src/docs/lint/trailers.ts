import type { Commit } from '../../git/history.ts';

export const UNAFFECTED = 'Docs-Unaffected';
export const UPDATED = 'Docs-Updated';

// Any line counts, because a squash merge indents the messages that it joins and puts more text after them.
const start = (trailer: string) => `^[ \\t]*${trailer}[ \\t]*:[ \\t]*`;
const EXCUSE = new RegExp(`${start(UNAFFECTED)}(?!<.*>\\s*$)(\\S.*(?:\\n[ \\t]+(?![\\w-]+:)\\S.*)*)`, 'im');
const DOCS_COMMIT = new RegExp(`${start(UPDATED)}([\\da-f]{7,64})\\b`, 'gim');

/** The reasons that commits give for leaving the docs alone. */
export function excusesIn(commits: readonly Commit[]): string[] {
  return commits.flatMap(({ message }) => EXCUSE.exec(message)?.[1]?.replace(/\s+/g, ' ').trim() ?? []);
}

/** The commits of the docs repository that commits name as their other half. */
export function docsCommitsIn(commits: readonly Commit[]): string[] {
  return commits.flatMap(({ message }) => [...message.matchAll(DOCS_COMMIT)].flatMap(([, oid]) => oid ?? []));
}
