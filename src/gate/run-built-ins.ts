import { allowedForGood } from '../approval/overrides.ts';
import type { Change } from '../git/change.ts';
import type { Project } from '../project/project.ts';
import { wholeBranch } from './changes.ts';
import type { BuiltIn, BuiltInSubject, CheckResult } from './gate.ts';
import type { RunRequest } from './session.ts';

/** Built-in checks cost about as much as finding a receipt would, so they always run. */
export function runBuiltIns(project: Project, checks: readonly BuiltIn[], change: Change, request: RunRequest) {
  const { repo, config, trunk } = project;
  const { stage, isVerifying = false } = request;
  let branch: Promise<Change> | undefined = isVerifying ? Promise.resolve(change) : undefined;
  const subject: BuiltInSubject = {
    project,
    repo,
    config,
    trunk,
    stage,
    change,
    isVerifying,
    wholeBranch: () => {
      branch ??= wholeBranch(project, change);
      return branch;
    },
  };
  const isAllowed = isVerifying ? () => false : allowedForGood(repo);

  return Promise.all(
    checks.map(async ({ name, asks, run }): Promise<CheckResult> => {
      const report = await run(subject);
      const findings = report.findings.filter(
        ({ needsPerson: need }) => !need || !isAllowed(need.refusal, need.subject),
      );
      const status = findings.length === 0 ? 'passed' : asks ? (report.status ?? 'missing') : 'failed';
      const { statements, measurements } = report;
      return { name, kind: asks ? 'statement' : 'built-in', status, findings, statements, measurements };
    }),
  );
}
