import type { Project } from '../project/project.ts';
import { workingScene } from './scene.ts';
import type { Capture } from './store.ts';

export { checkVisual, errorLines, judge } from './check.ts';
export { approveVisual, prepareReview } from './review.ts';
export { describeDifference, type Pair } from './shots.ts';
export { type Capture, picturePath } from './store.ts';

/** The browser's and the pictures' code is loaded only here, so that the check does not pay for it. */
export async function captureVisual(project: Project, isFresh: boolean): Promise<Capture> {
  return (await import('./capture.ts')).capture(await workingScene(project), isFresh);
}

export async function findBrowser(): Promise<string> {
  return (await import('./browser.ts')).findBrowser();
}
