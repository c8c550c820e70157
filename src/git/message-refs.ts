import type { Repo } from './repo.ts';
import { fields, type GitPlace, git } from './run.ts';

/** A ref to a commit that has no files and is all message. Forges accept these where they refuse a ref to a blob. */
export interface MessageRef {
  ref: string;
  oid: string;
  body: string;
}

// The message says who wrote it, so this works where git has no user.name.
const NOBODY = {
  GIT_AUTHOR_NAME: 'kernel',
  GIT_AUTHOR_EMAIL: 'kernel@localhost',
  GIT_COMMITTER_NAME: 'kernel',
  GIT_COMMITTER_EMAIL: 'kernel@localhost',
};

export async function readMessageRefs(place: GitPlace, prefixes: readonly string[]): Promise<MessageRef[]> {
  const format = '--format=%(refname) %(objectname) %(contents:body)%00';
  return fields(await git(place, ['for-each-ref', format, ...prefixes])).map((entry) => {
    const [ref = '', oid = '', ...words] = entry.trim().split(' ');
    return { ref, oid, body: words.join(' ') };
  });
}

export function writeMessageCommit(repo: Repo, subject: string, body: string, flags: readonly string[] = []) {
  return git(repo, ['commit-tree', ...flags, repo.emptyTree], { input: `${subject}\n\n${body}\n`, env: NOBODY });
}

export interface RefUpdate {
  ref: string;
  /** Undefined where the ref must not exist yet. */
  from: string | undefined;
  /** Undefined deletes it. */
  to: string | undefined;
}

/** Compare-and-swap: all of the refs move, or none does. */
export async function swapRefs(repo: Repo, updates: readonly RefUpdate[]): Promise<void> {
  const none = '0'.repeat(repo.emptyTree.length);
  const input = updates.map(({ ref, from = none, to = none }) => `update ${ref} ${to} ${from}\n`).join('');
  if (input) await git(repo, ['update-ref', '--stdin'], { input });
}
