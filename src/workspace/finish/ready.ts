import { enforce, withOverride } from '../../approval/overrides.ts';
import { Refused } from '../../approval/refusal.ts';
import { Failure } from '../../base/failure.ts';
import { type CommandLine, type Next, retryAfter } from '../../base/next.ts';
import { listSome, plural, shellQuote } from '../../base/text.ts';
import { changeSince } from '../../gate/changes.ts';
import type { Gate } from '../../gate/gate.ts';
import { runGate } from '../../gate/run.ts';
import { dirtyPaths, readSeal, redSince, type Seal, sealHead, withoutLifted } from '../../gate/seal.ts';
import { gateStatus } from '../../gate/status.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import type { Change } from '../../git/change.ts';
import type { Commit } from '../../git/history.ts';
import { hasRemote, trunkTip } from '../../git/remotes.ts';
import { shortOid } from '../../git/repo.ts';
import { isFixup, subjectOf } from '../../messages/generated.ts';
import { APPROVE_POLICY } from '../../project/policy.ts';
import { isProtected } from '../../project/project.ts';

export interface FinishOptions {
  run: boolean;
  merge: boolean;
  override: string | undefined;
}

/** One repository's branch, against the default branch. */
export interface Work {
  gate: Gate;
  branch: string;
  /** Newest first; none where the default branch has it all. */
  commits: Commit[];
  change: Change;
  hasRemote: boolean;
}

export interface Sealed extends Work {
  seal: Seal;
}

export function refusal(cause: string, next: Next, details: string[] = []): Failure {
  return new Failure('refused', 'finish refused', next, [cause, ...details]);
}

export function finishCommand({ merge }: Pick<FinishOptions, 'merge'>): CommandLine {
  return `kernel workspace finish${merge ? ' --merge' : ''} --run`;
}

/** `record` holds the paths that may be uncommitted. */
export async function readWork(gate: Gate, record: readonly string[]): Promise<Work> {
  const { repo, trunk } = gate.project;
  const { branch, head: tip } = repo;
  if (!branch)
    throw refusal('HEAD is not on a branch.', 'git switch -c <new-branch>', [
      'If a rebase is under way, end that instead.',
    ]);
  const [base, isShared, dirty] = await Promise.all([
    trunkTip(repo, trunk),
    hasRemote(repo, trunk.remote),
    dirtyPaths(repo, record),
  ]);
  if (dirty.length > 0) {
    throw refusal(`The working tree is dirty: ${listSome(dirty, 5)}.`, retryAfter('commit or remove those changes'));
  }
  const { range, change } = await changeSince(repo, [base], { tip, branch });
  return { gate, branch, commits: range, change, hasRemote: isShared };
}

export function refuseFixups({ commits, change }: Work, retry: CommandLine): void {
  const fixups = commits.filter(({ message }) => isFixup(message));
  if (fixups.length === 0) return;
  throw refusal(
    `${plural(fixups.length, 'commit')} must still be folded into an earlier one.`,
    `git -c sequence.editor=: rebase -i --autosquash ${shortOid(change.bases[0])} && ${retry}`,
    fixups.map(({ oid, message }) => `  ${shortOid(oid)} ${subjectOf(message)}`),
  );
}

/** Refuses what no check and no override can mend. */
export function demandFinishable(work: Work, options: FinishOptions): void {
  const { project } = work.gate;
  const { trunk, config } = project;
  const mayMerge = config.finish?.merge === true || config.repos !== undefined;
  if (options.merge && !mayMerge) {
    throw refusal('The policy in force does not allow --merge.', 'kernel workspace finish', [
      `A solo project sets "finish": { "merge": true } in kernel.json, and a person runs: ${APPROVE_POLICY}`,
    ]);
  }
  if (!options.merge && !work.hasRemote) {
    const next: Next = mayMerge ? finishCommand({ merge: true }) : `git remote add ${shellQuote(trunk.remote)} <url>`;
    throw refusal(`There is no remote ${trunk.remote} to push to.`, next);
  }
  if (!options.merge && isProtected(project, work.branch)) {
    throw refusal(`${work.branch} is protected.`, `git switch -c <new-branch> && ${finishCommand(options)}`);
  }
  refuseFixups(work, finishCommand(options));
}

async function standingSeal({ gate, change, commits }: Work, options: FinishOptions): Promise<Seal> {
  const { repo } = gate.project;
  const seal = readSeal(repo);
  const { results } = await gateStatus(gate, change);
  const red = seal ? redSince(seal, results) : results.filter(({ status }) => status === 'failed');
  if (red.length > 0) throw new Refused('finish', refusalsOf(red, change.tree, finishCommand(options)));
  if (seal) return seal;
  const earlier = commits.find(({ oid }) => readSeal(repo, oid));
  const cause = earlier ? `The seal is for ${shortOid(earlier.oid)}, and HEAD has moved since.` : 'HEAD has no seal.';
  throw refusal(cause, finishCommand(options));
}

/** HEAD's seal, which must stand. `--run` and `--override` make it first. */
export async function demandSeal(work: Work, record: readonly string[], options: FinishOptions): Promise<Seal> {
  const { gate, change } = work;
  const { repo } = gate.project;
  if (!options.run && options.override === undefined) return standingSeal(work, options);
  const earlier = readSeal(repo);
  const due = earlier ? withoutLifted(gate, earlier) : gate;
  const results = options.run ? (await runGate(due, { change, source: 'commit' }, { stage: 'seal' })).results : [];
  const refusals = refusalsOf(earlier ? redSince(earlier, results) : results, change.tree, finishCommand(options));
  return withOverride(repo, options.override, () => {
    // The seal would refuse the same, but without what the failed checks printed.
    enforce(repo, 'seal', refusals);
    return sealHead(gate, record);
  });
}
