import { lazy } from '../base/lazy.ts';

export { type ContextSection, DEFAULT_BUDGET, fitToBudget } from './budget.ts';
export { docsContext } from './context.ts';
export { type Frontmatter, formatFrontmatter, parseFrontmatter } from './files/frontmatter.ts';
export type { Markup } from './files/markup.ts';
export type { RepoFacts } from './generate/detect.ts';
export type { DocsReport } from './lint/lint.ts';

export const checkDocs = lazy(async () => (await import('./lint/check.ts')).checkDocs);
export const lintDocs = lazy(async () => (await import('./lint/lint.ts')).lintDocs);
export const readMarkup = async (body: string) => (await import('./files/markup.ts')).readMarkup(body);
export const recordMistake = lazy(async () => (await import('./records/mistake.ts')).recordMistake);
export const generateDocs = lazy(async () => (await import('./generate/generate.ts')).generateDocs);
export const detectFacts = lazy(async () => (await import('./generate/detect.ts')).detectFacts);
export const missingStandard = lazy(async () => (await import('./generate/standard.ts')).missingStandard);
export const closeSession = lazy(async () => (await import('./records/session.ts')).closeSession);
export const localWork = lazy(async () => (await import('./records/session.ts')).localWork);
export const publishRecords = lazy(async () => (await import('./records/publish.ts')).publishRecords);
export const deploy = lazy(async () => (await import('./deploy/deploy.ts')).deploy);
export const listDeployments = lazy(async () => (await import('./deploy/deployments.ts')).listDeployments);
