import { refreshHooks } from './install/install.ts';
import { openAnyWorktree } from './open-gate.ts';

/** The shim has seen core.hooksPath change. */
export async function refresh(): Promise<void> {
  await refreshHooks(await openAnyWorktree());
}
