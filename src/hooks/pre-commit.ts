import { enforce } from '../approval/overrides.ts';
import { stagedChange } from '../gate/changes.ts';
import { runGate } from '../gate/run.ts';
import { refusalsOf } from '../gate/verdict.ts';
import { CONFIG_FILE } from '../project/parse-config.ts';
import { configAt } from '../project/policy.ts';
import { judgeMessageAhead } from './message-ahead.ts';
import { hookIndex, openGate, openHookRepo } from './open-gate.ts';
import { leavePass } from './pass.ts';

export async function preCommit(): Promise<void> {
  const repo = await openHookRepo();
  const index = hookIndex();
  const staged = stagedChange(repo, index);
  const [gate, taken] = await Promise.all([openGate(repo, true, staged), staged]);
  if (taken.change.files.some((file) => file.path === CONFIG_FILE)) await configAt(repo, taken.change.tree, 'staged');

  const { commits } = gate.project.config;
  const [{ change, results }, isMessageGood] = await Promise.all([
    runGate(gate, taken, { stage: 'commit' }),
    // commit-msg reports whatever is wrong with the message.
    judgeMessageAhead(repo, commits).catch(() => false),
  ]);
  const grants = enforce(repo, 'commit', refusalsOf(results, change.tree, 'git add <those files> && git commit'));
  if (change.tree !== taken.change.tree) {
    const { applyFixes } = await import('../gate/apply-fixes.ts');
    await applyFixes(repo, taken, change.tree, index);
  }
  leavePass(repo.gitDir, change.tree, { commits, grants }, isMessageGood);
}
