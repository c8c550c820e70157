import { enforce } from '../approval/overrides.ts';
import { lines } from '../base/text.ts';
import { stagedChange, type Taken } from '../gate/changes.ts';
import type { Gate } from '../gate/gate.ts';
import { runGate } from '../gate/run.ts';
import { refusalsOf } from '../gate/verdict.ts';
import { describeChange } from '../git/change.ts';
import { cutOffCommits, type Repo } from '../git/repo.ts';
import { git } from '../git/run.ts';
import { commitOptions } from './git-command.ts';
import { hookIndex } from './open-gate.ts';

/**
 * What git is about to commit. An amend is judged against HEAD's parents, and with HEAD as one more base, so that what
 * was let into HEAD is not refused again. One that only rewords has nothing to judge.
 */
export async function takeCommit(repo: Repo): Promise<Taken> {
  const taken = await stagedChange(repo, hookIndex());
  const { head } = repo;
  if (!head || taken.change.files.length === 0 || !commitOptions().amends || cutOffCommits(repo).has(head))
    return taken;
  const [first = repo.emptyTree, ...others] = lines(await git(repo, ['rev-parse', `${head}^@`]));
  return { ...taken, change: await describeChange(repo, { ...taken.change, bases: [first, ...others, head] }) };
}

/** Throws where the commit is refused, and otherwise stages the fixes. Returns the tree and the grants it relies on. */
export async function judgeStaged(gate: Gate, taken: Taken): Promise<{ tree: string; grants: string[] }> {
  const { repo } = gate.project;
  const { change, results } = await runGate(gate, taken, { stage: 'commit' });
  const grants = enforce(
    repo,
    'commit',
    refusalsOf(results, change.tree, 'git add <those files> && git commit <as before>'),
  );
  if (change.tree !== taken.change.tree) {
    const { applyFixes } = await import('../gate/apply-fixes.ts');
    await applyFixes(repo, taken, change.tree, taken.index);
  }
  return { tree: change.tree, grants };
}
