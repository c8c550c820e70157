import { globTest } from '../base/glob.ts';
import { isInside } from '../base/paths.ts';
import { committedBranch } from '../gate/changes.ts';
import { uncommittedUnder } from '../git/folder-files.ts';
import {
  type Claim,
  hasItem,
  identityOf,
  type Ledger,
  openLedger,
  readClaims,
  readItem,
  type Task,
  uncommittedRecord,
} from '../ledger/ledger.ts';
import type { Project } from '../project/project.ts';
import { globsIn } from '../project/repo-globs.ts';
import { planPath } from './plan-path.ts';
import { currentWorkspace } from './record.ts';

/** The task that a branch works on. */
export interface Assignment {
  ledger: Ledger;
  task: Task;
  claim: Claim;
}

/** A subject without words suits a project in any language. */
export const recordMessage = ({ id }: Task) => `docs: ${id}`;

export function isRecordMessage(message: string): boolean {
  return /^docs: task-[\da-f]+\s*$/.test(message);
}

/** The task that is held for this branch, or that was finished on it. */
export async function findAssignment(project: Project): Promise<Assignment | undefined> {
  const { repo, trunk } = project;
  const ledger = openLedger(project);
  const [caller, workspace] = [identityOf(repo), currentWorkspace(repo)];
  const claims = [...(await readClaims(ledger)).values()];
  const onBranch = claims.filter(({ holder, task, branch }) =>
    task === workspace?.task
      ? holder === caller || branch === repo.branch
      : holder === caller && branch === repo.branch,
  );
  const isHeld = ({ state }: Claim) => state === 'held';
  const claim =
    onBranch.find(isHeld) ??
    onBranch.find(({ state }) => state === 'finished') ??
    claims.filter(isHeld).find(({ holder, branch }) => holder === caller && branch === trunk.branch);
  if (!claim || !hasItem(ledger, claim.task)) return undefined;
  const task = await readItem(ledger, claim.task, 'task');
  if (onBranch.includes(claim)) return { ledger, task, claim };
  // It was claimed before the branch began, which may as well be for something else.
  const { files } = (await committedBranch(project)).change;
  const isInScope = globTest(globsIn(ledger.home, task.scope, ledger.home.name));
  return files.some(({ path }) => isInScope(path)) ? { ledger, task, claim } : undefined;
}

/** The task's file, log and plan, where they are not committed yet. They are all that finish takes along. */
export async function looseRecord(assignment: Assignment | undefined): Promise<string[]> {
  if (!assignment) return [];
  const { ledger, task } = assignment;
  const { project, home } = ledger;
  const plan = project.docsHome && project.repo.branch && planPath(project, project.repo.branch);
  const paths = await Promise.all([
    uncommittedRecord(ledger, task),
    plan && isInside(plan, home.path) ? uncommittedUnder(home.repo, [plan]) : [],
  ]);
  return paths.flat().filter((path) => path.endsWith('.md'));
}

/** The paths of this checkout that may be uncommitted at the seal, since finish commits them. */
export async function recordLeftToFinish(project: Project): Promise<string[]> {
  return project.docsHome?.repo.root === project.repo.root ? looseRecord(await findAssignment(project)) : [];
}
