import { openRepo } from '../../git/repo.ts';
import { pointAtDocsWorktree } from '../../project/docs-link.ts';
import type { Project } from '../../project/project.ts';
import { noteFiles, noteMadeFiles } from '../made-files.ts';
import { inTurn, saveWorkspace, type Workspace } from '../record.ts';
import { type TaskWish, takeTask } from '../task.ts';
import { chooseEnvFiles, writeEnvFiles } from './env-files.ts';
import { copyStartedWork } from './from-here.ts';
import { lackingPackages } from './packages.ts';
import { databaseStandIn, setUpPart } from './set-up.ts';
import type { Start } from './starts.ts';
import { variablesOf } from './variables.ts';

export interface Furnishing extends TaskWish {
  setup: boolean;
  /** What the layers above add to a workspace. A failure in it is rolled back like any other. */
  complete(workspace: Workspace): Promise<void>;
}

async function fillWorktrees(workspace: Workspace, starts: readonly Start[], code: readonly Start[]): Promise<void> {
  const docs = workspace.members.find(({ isDocs }) => isDocs);
  for (const { member, work } of starts) {
    if (!work) continue;
    await copyStartedWork(work, member);
    noteFiles(workspace, member, work.files);
  }
  for (const part of code) {
    const { member, project } = part;
    if (docs) pointAtDocsWorktree(await openRepo(member.root), docs.root);
    member.variables = variablesOf(workspace, code, part);
    member.envFiles = await chooseEnvFiles(member, project.config);
    writeEnvFiles(member, member.source, { ...member.variables, ...databaseStandIn(workspace, part) });
    noteFiles(workspace, member, member.envFiles);
  }
}

/**
 * Gives the new worktrees their files, task, database and setup. `origin` is where the command was given, and
 * `checkpoint` throws after Ctrl-C. `settle` is for when the workspace is certain to stay.
 */
export async function furnish(
  workspace: Workspace,
  starts: readonly Start[],
  origin: Project,
  request: Furnishing,
  checkpoint: () => void,
) {
  const code = starts.filter(({ member }) => !member.isDocs);
  await fillWorktrees(workspace, starts, code);
  checkpoint();
  const take = () =>
    takeTask(
      workspace,
      origin,
      request,
      starts.some(({ isContinued }) => isContinued),
    );
  // To claim a given task is to fetch and push.
  const { notes, settle } = await (request.task ? inTurn(workspace.members, take) : take());
  saveWorkspace(workspace);
  if (request.setup) {
    for (const part of code) notes.push(...(await setUpPart(workspace, part, checkpoint)));
  } else if ((await Promise.all(code.map(({ member }) => lackingPackages(member)))).flat().length > 0) {
    notes.push('It has no packages yet. Before a check needs them: kernel workspace setup');
  }
  await request.complete(workspace);
  await Promise.all(workspace.members.map((member) => noteMadeFiles(workspace, member)));
  return { notes, settle };
}
