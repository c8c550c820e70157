import { type Approval, approvalsOn } from '../approval/approvals.ts';
import { enforce, type Override, spendGrants, usedOverrides } from '../approval/overrides.ts';
import { type Signature, signature } from '../approval/person.ts';
import { Failure } from '../base/failure.ts';
import { listSome } from '../base/text.ts';
import { uncommittedPaths } from '../git/disk.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { committedBranch } from './changes.ts';
import type { CheckResult, Gate } from './gate.ts';
import { type GateEdits, gateEdits } from './gate-edits.ts';
import { gateStatus } from './status.ts';
import { refusalsOf } from './verdict.ts';

/** All that is known about one commit of a branch, closed so that it can travel with a pull request. */
export interface Seal extends Signature {
  commit: string;
  tree: string;
  base: string;
  branch: string | undefined;
  classes: string[];
  checks: CheckResult[];
  overrides: Override[];
  approvals: Approval[];
  edits: GateEdits;
  /** The interface changed, and no visual check has looked at it. */
  isInterfaceUnseen: boolean;
  /** The commit that was sealed, where `commit` only adds the record of its closed task. */
  carriedFrom?: string;
}

/** A seal belongs to one commit, so any new commit has none. */
export function readSeal(repo: Pick<Repo, 'commonDir' | 'head'>, commit = repo.head): Seal | undefined {
  return commit ? repoState(repo).read(`seals/${commit}`) : undefined;
}

export function writeSeal(repo: Repo, seal: Seal): void {
  repoState(repo).write(`seals/${seal.commit}`, seal);
}

function wasLifted(seal: Seal, name: string): boolean {
  return seal.checks.some((check) => check.name === name && check.status !== 'passed');
}

/** The gate without the checks that a person lifted for this seal, so that the same refusal is not met twice. */
export function withoutLifted({ project, builtIns, requirements }: Gate, seal: Seal): Gate {
  const kept = Object.entries(project.config.checks ?? {}).filter(([name]) => !wasLifted(seal, name));
  return {
    project: { ...project, config: { ...project.config, checks: Object.fromEntries(kept) } },
    builtIns: builtIns.filter(({ name }) => !wasLifted(seal, name)),
    requirements: requirements?.filter(({ check }) => !wasLifted(seal, check)),
  };
}

/** What has gone red since the seal, apart from what a person lifted for it. */
export function redSince(seal: Seal, results: readonly CheckResult[]): CheckResult[] {
  // A review is of the work, which the task's record does not change.
  const isCarried = ({ kind, status }: CheckResult) => seal.carriedFrom && kind === 'statement' && status === 'stale';
  return results.filter((result) => result.status !== 'passed' && !wasLifted(seal, result.name) && !isCarried(result));
}

export function sealStands(seal: Seal, results: readonly CheckResult[]): boolean {
  return redSince(seal, results).length === 0;
}

/** What keeps HEAD from being all of the work. A task's `record` may be uncommitted, since finish commits it. */
export async function dirtyPaths(repo: Repo, record: readonly string[]): Promise<string[]> {
  return (await uncommittedPaths(repo, record.length > 0 ? 'all' : 'normal')).filter((path) => !record.includes(path));
}

export async function sealHead(gate: Gate, record: readonly string[]): Promise<Seal> {
  const { project } = gate;
  const { repo } = project;
  if (!repo.head) throw new Failure('refused', 'There is no commit to seal yet.', 'git commit');
  const [dirty, { change }] = await Promise.all([dirtyPaths(repo, record), committedBranch(project)]);
  if (dirty.length > 0) {
    const details = [`The working tree is dirty: ${listSome(dirty, 5)}.`];
    throw new Failure('refused', 'seal refused', 'commit or remove those changes, then: kernel ship seal', details);
  }
  const [{ classes, results }, edits] = await Promise.all([gateStatus(gate, change), gateEdits(project, change)]);
  const earlier = readSeal(repo);
  if (!earlier || !sealStands(earlier, results)) {
    spendGrants(repo, enforce(repo, 'seal', refusalsOf(results, change.tree, 'kernel ship run')));
  } else if (earlier.carriedFrom) return earlier;

  const seal: Seal = {
    commit: repo.head,
    tree: change.tree,
    base: change.bases[0],
    branch: repo.branch,
    classes,
    checks: results,
    overrides: usedOverrides(repo).filter((override) => override.branch === repo.branch),
    // The visual check states the approval that holds; an earlier one may be of pictures that are gone.
    approvals: approvalsOn(repo, repo.branch).filter(({ kind }) => kind !== 'visual'),
    edits,
    isInterfaceUnseen:
      classes.includes('ui') && !results.some(({ name, status }) => name === 'visual' && status === 'passed'),
    ...(await signature(repo)),
  };
  writeSeal(repo, seal);
  return seal;
}
