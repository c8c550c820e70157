import type { CommandLine, Next } from '../base/next.ts';
import { shellQuote } from '../base/text.ts';
import { currentChange, readOnly, type Taken } from '../gate/changes.ts';
import type { CheckResult, Gate } from '../gate/gate.ts';
import { REVIEW_COMMAND } from '../gate/review.ts';
import { dirtyPaths, readSeal, sealStands } from '../gate/seal.ts';
import { gateStatus } from '../gate/status.ts';
import { refusalsOf } from '../gate/verdict.ts';
import { resolveRevision } from '../git/objects.ts';
import { fetchedRef } from '../git/remotes.ts';
import { mainRoot } from '../git/repo.ts';
import { isProtected, type Project } from '../project/project.ts';
import { currentWorkspace, loadAssignment } from '../workspace/workspace.ts';

export const MAKE_THE_CHANGE: Next = 'make the change, then: git commit';
const FINISH = 'kernel workspace finish';

export function afterMerge({ repo, trunk }: Project): Next {
  const onTrunk: CommandLine = `git switch ${shellQuote(trunk.branch)} && git pull`;
  const pull: CommandLine = currentWorkspace(repo) ? `cd ${shellQuote(mainRoot(repo))} && ${onTrunk}` : onTrunk;
  return `get it merged, then: ${pull}`;
}

/** All that a small change takes, said at the start, since a commit that passes prints no next step. */
export function stepsToRequest({ config }: Project): Next[] {
  return [MAKE_THE_CHANGE, ...(config.review ? [REVIEW_COMMAND] : []), `${FINISH} --run`];
}

/** A new workspace holds its task's file, which is no work yet. */
export function isBegun({ change }: Taken, task: string | undefined): boolean {
  return change.commits.length > 0 || change.files.some(({ path }) => !task || !path.includes(task));
}

/** All that is not committed is the task's record and the plan, which finish commits. */
async function lacksOnlyRecord(project: Project, { source, change }: Taken): Promise<boolean> {
  if (!project.docsHome || source === 'staged' || change.commits.length === 0) return false;
  const record = await (await loadAssignment()).recordLeftToFinish(project);
  return record.length > 0 && (await dirtyPaths(project.repo, record)).length === 0;
}

async function isPushed({ repo, trunk }: Project): Promise<boolean> {
  const { branch, head } = repo;
  return branch !== undefined && (await resolveRevision(repo, fetchedRef({ ...trunk, branch }))) === head;
}

async function isCommitted({ repo }: Project, { change }: Taken): Promise<boolean> {
  return repo.head !== undefined && (await resolveRevision(repo, repo.head, 'tree')) === change.tree;
}

/** No push of a protected branch would be taken, so its work starts elsewhere. */
function leaveProtected(project: Project, { change }: Taken): Next | undefined {
  const { branch } = project.repo;
  if (branch === undefined || !isProtected(project, branch)) return undefined;
  if (change.files.length === 0) return 'kernel workspace new <name>';
  return branch === project.trunk.branch ? 'kernel workspace new <name> --from-here' : 'git switch -c <new-branch>';
}

interface Readiness {
  committed: boolean;
  /** Nothing is left for the user to commit. */
  isReady: boolean;
  takesFinish: boolean;
}

async function afterSeal(project: Project, { committed, takesFinish }: Readiness): Promise<Next> {
  if (committed && (await isPushed(project))) return afterMerge(project);
  return takesFinish ? FINISH : `git push -u ${shellQuote(project.trunk.remote)} HEAD`;
}

function beforeSeal(
  project: Project,
  taken: Taken,
  results: readonly CheckResult[],
  { isReady, takesFinish }: Readiness,
): Next {
  const workspace = currentWorkspace(project.repo);
  const retry = taken.source === 'staged' ? 'git add <those files> && kernel ship run' : 'kernel ship run';
  const firstOf = (kept: readonly CheckResult[]) => refusalsOf(kept, taken.change.tree, retry)[0]?.next;
  const isLeftToFinish = ({ kind, status }: CheckResult) =>
    takesFinish && isReady && kind === 'command' && (status === 'missing' || status === 'stale');
  const open = results.filter((result) => !isLeftToFinish(result));
  const toMend = firstOf(open.filter(({ kind }) => kind !== 'statement'));
  if (toMend) return toMend;
  if (!isBegun(taken, workspace?.task)) return MAKE_THE_CHANGE;
  if (!isReady) return taken.source === 'staged' ? 'git commit' : 'git add -A && git commit';
  return firstOf(open) ?? (takesFinish ? `${FINISH} --run` : 'kernel ship seal');
}

/** Whether a change is sealed, and the one command that takes it closer to being merged. */
export async function progressOf(project: Project, taken: Taken, results: readonly CheckResult[]) {
  const { repo } = project;
  const committed = await isCommitted(project, taken);
  const isReady = committed || (await lacksOnlyRecord(project, taken));
  const readiness = { committed, isReady, takesFinish: isReady !== committed || currentWorkspace(repo) !== undefined };
  const seal = isReady ? readSeal(repo) : undefined;
  const sealed = seal !== undefined && sealStands(seal, results);
  const isRed = results.some(({ status }) => status === 'failed');
  const leave = isRed ? undefined : leaveProtected(project, taken);
  return {
    sealed,
    next: leave ?? (sealed ? await afterSeal(project, readiness) : beforeSeal(project, taken, results, readiness)),
  };
}

export async function nextStep(project: Project, taken: Taken, results: readonly CheckResult[]): Promise<Next> {
  return (await progressOf(project, taken, results)).next;
}

/** The next step after a command that has changed where the gate stands. */
export async function nextStepNow(gate: Gate): Promise<Next> {
  const project = readOnly(gate.project);
  const taken = await currentChange(project);
  return nextStep(project, taken, (await gateStatus({ ...gate, project }, taken.change)).results);
}
