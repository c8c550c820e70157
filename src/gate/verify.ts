import { Failure } from '../base/failure.ts';
import { resolveRevision } from '../git/objects.ts';
import { detectTrunk } from '../git/remotes.ts';
import { cutOffCommits, type Repo } from '../git/repo.ts';
import { committedPolicy, type DocsRequest } from '../project/committed-policy.ts';
import { CONFIG_FILE } from '../project/parse-config.ts';
import type { Project } from '../project/project.ts';
import { describeFinding, type Finding } from '../rules/finding.ts';
import { changeSince, requireCommit } from './changes.ts';
import { checkCommits } from './commit-messages.ts';
import type { BuiltIn, CheckResult, Requirement } from './gate.ts';
import { gateEdits } from './gate-edits.ts';
import { planChecks } from './plan.ts';
import { runGate } from './run.ts';

export type VerifyFinding = Pick<Finding, 'message' | 'commit' | 'path' | 'line'> & { check: string };

export interface Verification {
  ok: boolean;
  findings: VerifyFinding[];
  /** What needs a person. Grants are local, so here it is listed and not enforced. */
  forReviewers: string[];
  commits: number;
  checks: CheckResult[];
}

export interface VerifyRequest extends DocsRequest {
  base: string;
  head: string;
  /** CI checks out a detached HEAD, and names the branch in a variable. */
  branch: string | undefined;
  requirementsOf(project: Project, range: [base: string, head: string]): Promise<Requirement[]>;
}

async function readRange(repo: Repo, request: VerifyRequest) {
  const cutOff = cutOffCommits(repo);
  const tooShallow = new Failure(
    'environment',
    `This clone is shallow: it lacks the history between ${request.base} and ${request.head}.`,
    'git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"',
    ['In CI, set "fetch-depth: 0" (GitHub Actions) or "GIT_DEPTH: 0" (GitLab).'],
  );
  if (cutOff.size > 0 && !(await resolveRevision(repo, request.base))) throw tooShallow;
  const [base, head] = await Promise.all([requireCommit(repo, request.base), requireCommit(repo, request.head)]);
  const { range, change } = await changeSince(repo, [base], { tip: head, branch: request.branch });
  if (change.commits.some((commit) => cutOff.has(commit))) throw tooShallow;
  return { base, head, range, change };
}

function published(check: string, findings: readonly Finding[]): VerifyFinding[] {
  return findings
    .filter((one) => !one.needsPerson)
    .map(({ message, commit, path, line }) => ({ check, message, commit, path, line }));
}

function findingsOf({ name: check, kind, status, reason, output = [], findings = [] }: CheckResult): VerifyFinding[] {
  if (kind !== 'command') return published(check, findings);
  return status === 'passed' ? [] : [{ check, message: [`${check} ${reason}`, ...output].join('\n') }];
}

/** Judges a range from git's objects and fresh runs alone, under the policy of its base. */
export async function verify(repo: Repo, builtIns: readonly BuiltIn[], request: VerifyRequest): Promise<Verification> {
  const { base, head, range, change } = await readRange(repo, request);
  const policy = await committedPolicy(
    repo,
    { oid: base, name: request.base },
    { oid: head, name: request.head },
    request,
  );
  const project: Project = {
    repo,
    ...policy,
    trunk: await detectTrunk(repo),
    installation: undefined,
    notice: undefined,
  };

  const findings = published('message', await checkCommits(project, range));
  const requirements = await request.requirementsOf(project, [base, head]);
  const asks = (name: string) => builtIns.some((check) => check.name === name && check.asks);
  const measured = {
    project,
    builtIns: builtIns.filter((check) => !check.asks),
    requirements: requirements.filter(({ check }) => !asks(check)),
  };
  const { results } = await runGate(measured, { change, source: 'commit' }, { stage: 'seal', isVerifying: true });
  findings.push(...results.flatMap(findingsOf));

  const edits = await gateEdits(project, change).catch((error) => {
    if (!(error instanceof Failure) || error.kind !== 'usage') throw error;
    findings.push({ check: 'policy', message: [error.message, ...error.details].join('\n'), path: CONFIG_FILE });
    return { policy: [], tooling: [] };
  });
  const forReviewers = [
    ...planChecks({ project, builtIns, requirements }, change, { stage: 'seal' }).builtIns.flatMap(({ name, asks }) =>
      asks ? `${name}: ${asks}` : [],
    ),
    ...results
      .flatMap((result) => result.findings ?? [])
      .filter((finding) => finding.needsPerson)
      .map(describeFinding),
    ...results.flatMap(({ name, statements = [] }) => statements.map((text) => `${name}: ${text}`)),
    ...edits.policy.map((edit) => `${CONFIG_FILE}: ${edit}`),
    ...edits.tooling.map((path) => `${path} changes what the checks run`),
  ];
  return { ok: findings.length === 0, findings, forReviewers, commits: range.length, checks: results };
}
