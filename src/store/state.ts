import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { remove } from './files.ts';
import { Records } from './records.ts';

/** What all worktrees of a repository share and no commit carries: receipts, grants, the adopted policy. */
export function repoState({ commonDir }: { commonDir: string }): Records {
  return new Records(join(commonDir, 'kernel'));
}

/** A folder that is removed when this process ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'kernel-'));
  process.once('exit', () => remove(folder));
  return folder;
}
