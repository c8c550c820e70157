import { lazy } from '../base/lazy.ts';

export { type ContextSection, DEFAULT_BUDGET, fitToBudget } from './budget.ts';
export { docsContext } from './context.ts';
export type { RepoFacts } from './detect.ts';
export { type Frontmatter, formatFrontmatter, parseFrontmatter } from './frontmatter.ts';
export type { DocsReport } from './lint.ts';
export type { Markup } from './markup.ts';

export const checkDocs = lazy(async () => (await import('./check.ts')).checkDocs);
export const lintDocs = lazy(async () => (await import('./lint.ts')).lintDocs);
export const readMarkup = async (body: string) => (await import('./markup.ts')).readMarkup(body);
export const recordMistake = lazy(async () => (await import('./mistake.ts')).recordMistake);
export const generateDocs = lazy(async () => (await import('./generate.ts')).generateDocs);
export const detectFacts = lazy(async () => (await import('./detect.ts')).detectFacts);
export const missingStandard = lazy(async () => (await import('./standard.ts')).missingStandard);
export const closeSession = lazy(async () => (await import('./session.ts')).closeSession);
export const publishRecords = lazy(async () => (await import('./publish.ts')).publishRecords);
export const deploy = lazy(async () => (await import('./deploy.ts')).deploy);
export const listDeployments = lazy(async () => (await import('./deployments.ts')).listDeployments);
