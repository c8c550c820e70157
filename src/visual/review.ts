import { pathToFileURL } from 'node:url';
import { type Approval, askApproval } from '../approval/approvals.ts';
import { requirePerson } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import type { Gate } from '../gate/gate.ts';
import { APPROVE_COMMAND, approvalSubject, errorLines, MEND_AND_CAPTURE } from './check.ts';
import { writeReviewPage } from './review-page.ts';
import { holdingCapture, workingScene } from './scene.ts';
import { isUnchanged, summarize } from './shots.ts';
import { CAPTURE_COMMAND } from './store.ts';

/** The page for what is on disk now, which is photographed first where no capture holds for it. */
export async function prepareReview(gate: Gate) {
  const scene = await workingScene(gate.project);
  const capture = (await holdingCapture(scene)) ?? (await (await import('./capture.ts')).capture(scene, false));
  return { capture, page: await writeReviewPage(gate, scene, capture) };
}

/** Returns nothing where before and after are identical, which needs nobody's word. */
export async function approveVisual(gate: Gate, reason: string | undefined): Promise<Approval | undefined> {
  requirePerson(APPROVE_COMMAND);
  const scene = await workingScene(gate.project);
  const capture = await holdingCapture(scene);
  if (!capture) throw new Failure('refused', 'There are no screenshots of this content to approve.', CAPTURE_COMMAND);
  const errors = errorLines(capture.pairs);
  if (errors.length > 0)
    throw new Failure('refused', 'A page with errors cannot be approved.', MEND_AND_CAPTURE, errors);
  if (isUnchanged(capture.pairs)) return undefined;
  return askApproval(gate.project.repo, {
    kind: 'visual',
    subject: approvalSubject(capture),
    summary: `the look of ${gate.project.repo.branch ?? 'this change'}`,
    reason,
    details: [
      ...summarize(capture.pairs),
      `The pictures: ${pathToFileURL(await writeReviewPage(gate, scene, capture))}`,
      'It holds for as long as these routes look exactly like this.',
    ],
  });
}
