import type { Change } from '../git/change.ts';
import type { Project } from '../project/project.ts';
import type { Stage } from '../project/schema.ts';
import type { Finding } from '../rules/finding.ts';
import type { Subject } from '../rules/subject.ts';
import type { Receipt } from './receipts.ts';

export interface Gate {
  project: Project;
  builtIns: readonly BuiltIn[];
  requirements?: readonly Requirement[] | undefined;
}

/** A check that any change in a scope must pass, whether or not kernel.json selects it. */
export interface Requirement {
  check: string;
  scope: readonly string[];
  /** The id of the decision that says so. */
  by: string;
  /** The default branch has that decision, so its check must exist. A branch may bring both along. */
  isSettled: boolean;
}

export interface BuiltInSubject extends Subject {
  project: Project;
  /** True under `verify`, which trusts nothing that was recorded on this machine. */
  isVerifying: boolean;
}

export interface BuiltInReport {
  findings: Finding[];
  /** What somebody said or approved. The seal shows these apart from what was measured. */
  statements?: string[];
  /** What the check itself found out, where its pass alone does not tell that. */
  measurements?: string[];
  /** For a check that waits on somebody: why it does not pass. Default: missing. */
  status?: 'failed' | 'stale' | 'missing';
}

export interface BuiltIn {
  name: string;
  stage: Stage;
  /** Default: to every change. */
  applies?(project: Project, change: Change, classes: readonly string[]): boolean;
  /** Set on a check that waits on somebody's word. `verify` lists this text for the reviewers instead of running it. */
  asks?: string;
  run(subject: BuiltInSubject): Promise<BuiltInReport>;
}

/** `skipped`: a check that it needs did not pass. `stale`: it passed on other content. */
export type CheckStatus = 'passed' | 'failed' | 'skipped' | 'stale' | 'missing';

export interface CheckResult {
  name: string;
  kind: 'command' | 'built-in' | 'statement';
  status: CheckStatus;
  /** The pass comes from an earlier run. */
  reused?: boolean;
  /** The run behind a command's result. */
  receipt?: Receipt;
  /** Why a command did not pass, as the rest of a sentence that starts with its name. */
  reason?: string | undefined;
  /** The end of a failed command's output. */
  output?: string[];
  /** The command failed in the scratch checkout, though it might not in the worktree. */
  failedOnCopy?: boolean;
  findings?: Finding[];
  statements?: string[] | undefined;
  measurements?: string[] | undefined;
}
