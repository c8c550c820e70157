import { fingerprint } from '../base/hash.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { confirm, type Signature } from './person.ts';

export interface Approval extends Signature {
  /** The word after `kernel approve`. */
  kind: string;
  /** Names the content that was approved; other content needs another approval. */
  subject: string;
  summary: string;
  reason: string | undefined;
  branch: string | undefined;
}

type Request = Pick<Approval, 'kind' | 'subject' | 'summary'> & { details: string[]; reason?: string | undefined };

function recordName(kind: string, subject: string): string {
  return `approvals/${kind}-${fingerprint(subject)}`;
}

export async function askApproval(repo: Repo, { details, reason, ...request }: Request): Promise<Approval> {
  const signed = await confirm(repo, `kernel approve ${request.kind}`, `Approve ${request.summary}?`, details);
  const approval = { ...request, ...signed, reason, branch: repo.branch };
  repoState(repo).write(recordName(request.kind, request.subject), approval);
  return approval;
}

export function findApproval(repo: Repo, kind: string, subject: string): Approval | undefined {
  return repoState(repo).read(recordName(kind, subject));
}

export function approvalsOn(repo: Repo, branch: string | undefined): Approval[] {
  return repoState(repo)
    .readAll<Approval>('approvals')
    .filter((approval) => approval.branch === branch);
}
