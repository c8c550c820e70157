import { Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { indexChanged } from '../gate/apply-fixes.ts';
import { writeTree } from '../git/index-file.ts';
import { hookIndex, openHookRepo } from './open-gate.ts';
import { passedTree } from './pass.ts';

/** The shim lets an ordinary commit through by itself, and calls this only where the pass is missing or differs. */
export async function prepareCommitMsg(): Promise<void> {
  const repo = await openHookRepo();
  const passed = passedTree(repo.gitDir);
  if (passed) {
    if (passed !== (await writeTree(repo, hookIndex()))) throw indexChanged();
    return;
  }
  throw new Failure('refused', 'commit refused', retryAfter('leave out --no-verify (-n)'), [
    'The checks were skipped, and every commit must pass them.',
  ]);
}
