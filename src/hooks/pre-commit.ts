import { CONFIG_FILE } from '../project/parse-config.ts';
import { configAt } from '../project/policy.ts';
import { judgeStaged, takeCommit } from './judge-staged.ts';
import { judgeMessageAhead } from './message-ahead.ts';
import { openGate, openHookRepo } from './open-gate.ts';
import { leavePass } from './pass.ts';

export async function preCommit(): Promise<void> {
  const repo = await openHookRepo();
  const staged = takeCommit(repo);
  const [gate, taken] = await Promise.all([openGate(repo, true, staged), staged]);
  if (taken.change.files.some((file) => file.path === CONFIG_FILE)) await configAt(repo, taken.change.tree, 'staged');

  const { commits } = gate.project.config;
  const [{ tree, grants }, isMessageGood] = await Promise.all([
    judgeStaged(gate, taken),
    // commit-msg reports whatever is wrong with the message.
    judgeMessageAhead(repo, commits).catch(() => false),
  ]);
  leavePass(repo.gitDir, tree, { commits, grants }, isMessageGood);
}
