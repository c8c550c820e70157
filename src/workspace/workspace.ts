export { memberEnvironment, readEnvFiles, workspaceEnvironment } from './environment.ts';
export { type Plan, planMarkdown, readPlan } from './plan.ts';
export { approvePlan, checkPlan, planApproval } from './plan-check.ts';
export { findFreePort, type PortRange } from './ports.ts';
export { currentWorkspace, type Member, memberAt, saveWorkspace, type Workspace, workspacesOf } from './record.ts';
