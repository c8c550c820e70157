import { fingerprint } from '../base/hash.ts';
import type { Commit } from '../git/history.ts';
import { checkMessages } from '../messages/messages.ts';
import type { Project } from '../project/project.ts';
import type { Finding } from '../rules/finding.ts';

export function checkCommits({ repo, config }: Project, commits: readonly Commit[]): Promise<Finding[]> {
  const messages = commits.map(({ oid, message, parents }) => ({
    text: message,
    commit: oid,
    isMerge: parents.length > 1,
  }));
  return checkMessages(repo.root, config.commits, messages);
}

/** Names a message for an override, the same before and after git tidies its white space. */
export function messageSubject(text: string): string {
  return fingerprint(text.replace(/\s+/g, ' ').trim());
}
