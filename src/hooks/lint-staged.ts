import { relative } from 'node:path';
import { spendGrants } from '../approval/overrides.ts';
import { withSlashes } from '../base/paths.ts';
import { shellQuote } from '../base/text.ts';
import { lintStagedCheck } from '../project/lint-staged-check.ts';
import { loadProject } from '../project/project.ts';
import { judgeStaged, takeCommit } from './judge-staged.ts';
import { openHookRepo } from './open-gate.ts';

/** Runs, as a fixer, the lint-staged that an earlier hook started in `folder`. See hooks/divert-lint-staged.cjs. */
export async function lintStaged([folder = '', program = '', ...args]: readonly string[]): Promise<void> {
  const repo = await openHookRepo();
  const [project, taken] = await Promise.all([loadProject(repo, true), takeCommit(repo)]);
  // An absolute path would lead from the copy back to the worktree.
  const flags = args.map((arg) => ` ${shellQuote(arg.replaceAll(repo.root, relative(folder, repo.root) || '.'))}`);
  const check = lintStagedCheck(`node ${shellQuote(program)}`, flags.join(''));
  const checks = { 'lint-staged': { ...check, cwd: withSlashes(relative(repo.root, folder)) || '.' } };
  const gate = { project: { ...project, config: { ...project.config, checks } }, builtIns: [] };
  spendGrants(repo, (await judgeStaged(gate, taken)).grants);
}
