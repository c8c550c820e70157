import { type Approval, askApproval } from '../approval/approvals.ts';
import { requirePerson } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import type { Repo } from '../git/repo.ts';
import { parseConfig } from './parse-config.ts';
import { APPROVE_POLICY, adoptPolicy, NO_POLICY, type Policy, parsePolicy, policyDifferences } from './policy.ts';
import { locatePolicy } from './project.ts';
import type { Config } from './schema.ts';

function changesFrom(inForce: Policy | undefined, proposed: Config): string[] {
  try {
    return policyDifferences(parsePolicy(inForce), proposed);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return ['It replaces a policy that is broken or missing.', ...policyDifferences({}, proposed)];
  }
}

/** Puts the working copy's kernel.json in force. Returns undefined where it is in force already. */
export async function approvePolicy(repo: Repo, reason: string | undefined): Promise<Approval | undefined> {
  requirePerson(APPROVE_POLICY);
  const { inForce, workingText: text = NO_POLICY, fetchedBlob, holder } = await locatePolicy(repo, true);
  const details = changesFrom(inForce, parseConfig(text));
  if (details.length === 0) return undefined;
  const summary = 'this kernel.json as the policy';
  const approval = await askApproval(repo, { kind: 'policy', subject: text, summary, details, reason });
  adoptPolicy(holder, text, fetchedBlob);
  return approval;
}
