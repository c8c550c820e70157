import { type Approval, approvalsOn, findApproval } from '../approval/approvals.ts';
import { isPersonPresent } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import type { CommandLine, Next } from '../base/next.ts';
import { formatTime } from '../base/time.ts';
import type { BuiltInReport } from '../gate/gate.ts';
import type { Change } from '../git/change.ts';
import type { Repo } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import { holdingCapture, sceneOf } from './scene.ts';
import { isUnchanged, lookOf, namePairs, type Pair, summarize } from './shots.ts';
import { CAPTURE_COMMAND, type Capture, readCaptures } from './store.ts';

export const APPROVE_COMMAND = 'kernel approve visual';
const REVIEW_COMMAND = 'kernel visual review';
export const MEND_AND_CAPTURE: Next = `mend it, then: ${CAPTURE_COMMAND}`;

/** What an approval is bound to: the pixels, then the content that showed them. */
export function approvalSubject({ pairs, versions }: Capture): string {
  return [lookOf(pairs), ...versions.map(({ after }) => after)].join(' ');
}

function visualApprovalsOn(repo: Repo, branch: string | undefined): Approval[] {
  return branch === undefined ? [] : approvalsOn(repo, branch).filter(({ kind }) => kind === 'visual');
}

/** One that was given for this content, or on this branch for other content that looked exactly the same. */
export function approvalOf(repo: Repo, capture: Capture, branch: string | undefined): Approval | undefined {
  const look = lookOf(capture.pairs);
  return (
    findApproval(repo, 'visual', approvalSubject(capture)) ??
    visualApprovalsOn(repo, branch).find(({ subject }) => subject.startsWith(look))
  );
}

export function errorLines(pairs: readonly Pair[]): string[] {
  const errors = new Set(pairs.flatMap(({ after }) => after.errors));
  return [...errors].map(
    (error) => `${namePairs(pairs.filter(({ after }) => after.errors.includes(error)))}: ${error}`,
  );
}

/** Where a capture that holds for the content stands. */
export function judge(repo: Repo, capture: Capture, branch: string | undefined, isOnScreen = false): BuiltInReport {
  const { pairs } = capture;
  const errors = errorLines(pairs);
  if (errors.length > 0) {
    return { status: 'failed', findings: errors.map((message) => ({ message, next: MEND_AND_CAPTURE })) };
  }
  if (isUnchanged(pairs)) {
    return { findings: [], measurements: [`Before and after are identical on every route: ${namePairs(pairs)}.`] };
  }
  const summary = summarize(pairs).join(' ');
  const approval = approvalOf(repo, capture, branch);
  if (approval) {
    const { by, at, reason } = approval;
    const statement = `${by} approved the screenshots on ${formatTime(at)}${reason ? ` (${reason})` : ''}. ${summary}`;
    return { findings: [], statements: [statement] };
  }
  const isVoided = visualApprovalsOn(repo, branch).length > 0;
  const cause = isVoided ? 'The screen changed after it was approved.' : 'No person has approved the screenshots.';
  const steps: CommandLine = isOnScreen ? APPROVE_COMMAND : `${REVIEW_COMMAND} && ${APPROVE_COMMAND}`;
  const next: Next = isPersonPresent()
    ? steps
    : `${isOnScreen ? 'pass that page on, then ' : ''}ask a person to run: ${steps}`;
  return { status: isVoided ? 'stale' : 'missing', findings: [{ message: `${cause} ${summary}`, next }] };
}

/** Reads what `visual capture` and `approve visual` recorded. It starts no server and writes nothing. */
export async function checkVisual(project: Project, change: Change): Promise<BuiltInReport> {
  const { repo } = project;
  const scene = await sceneOf(project, { change }, true).catch((error) => {
    if (error instanceof Failure && error.kind !== 'interrupted') return error;
    throw error;
  });
  if (scene instanceof Failure) return { findings: [{ message: scene.message, next: scene.next }] };
  const capture = await holdingCapture(scene);
  if (capture) return judge(repo, capture, change.branch);
  const isStale = readCaptures(repo).some(({ branch }) => branch === change.branch);
  const message = isStale
    ? 'The screenshots are of other content.'
    : 'The interface changed, and there are no screenshots of it.';
  return { status: isStale ? 'stale' : 'missing', findings: [{ message, next: CAPTURE_COMMAND }] };
}
