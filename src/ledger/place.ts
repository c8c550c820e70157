import { join } from 'node:path';
import { type LedgerHome, ledgerHome } from '../project/ledger-home.ts';
import type { Project } from '../project/project.ts';
import { withLock } from '../store/lock.ts';

/** A project's tasks and decisions, as one worktree sees them. Claims are refs of `home.repo`. */
export interface Ledger {
  project: Project;
  home: LedgerHome;
  /** Holds the tasks that no commit carries. All worktrees share it. */
  localPath: string;
}

/** Costs no git call, and needs no docs home. */
export function openLedger(project: Project, home = ledgerHome(project)): Ledger {
  return { project, home, localPath: join(home.repo.commonDir, 'kernel', 'ledger') };
}

/** One writer at a time in a clone. It cannot be nested. */
export function exclusively<T>({ localPath }: Ledger, work: () => Promise<T>): Promise<T> {
  return withLock(join(localPath, 'writer'), work);
}
