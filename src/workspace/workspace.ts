export { uncommittedWork } from './blank-task.ts';
export type { Variables } from './env-file.ts';
export { readEnvFiles, workspaceEnvironment } from './environment.ts';
export type { FinishedRepo } from './finish/finish.ts';
export type { Standing } from './list.ts';
export { findFreePort } from './ports.ts';
export {
  currentWorkspace,
  type Member,
  memberAt,
  projectWorkspaces,
  requireMember,
  requireWorkspace,
  type Workspace,
} from './record.ts';
export { openSibling } from './siblings.ts';

// Each of these has much behind it that the others never need.
export const loadAssignment = () => import('./assignment.ts');
export const loadCleaning = () => import('./clean/clean.ts');
export const loadCreation = () => import('./create/create.ts');
export const loadExec = () => import('./exec.ts');
export const loadFinish = () => import('./finish/finish.ts');
export const loadForge = () => import('./forge/forge.ts');
export const loadLeftovers = () => import('./clean/leftovers.ts');
export const loadList = () => import('./list.ts');
export const loadMadeFiles = () => import('./made-files.ts');
export const loadPlans = () => import('./plan.ts');
export const loadPlanCheck = () => import('./plan-check.ts');
export const loadSetUp = () => import('./create/set-up.ts');
