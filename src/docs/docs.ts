export { type ContextSection, DEFAULT_BUDGET, fitToBudget } from './budget.ts';
export { docsContext } from './context.ts';
export { globsFor } from './covers.ts';
export { type Frontmatter, formatFrontmatter, parseFrontmatter } from './frontmatter.ts';
export type { DocsReport } from './lint.ts';

/** Loads a function's module at its first call, so that `context` and the hooks pay for nothing else. */
function lazy<Args extends unknown[], Result>(load: () => Promise<(...args: Args) => Promise<Result>>) {
  return async (...args: Args) => (await load())(...args);
}

export const checkDocs = lazy(async () => (await import('./check.ts')).checkDocs);
export const lintDocs = lazy(async () => (await import('./lint.ts')).lintDocs);
export const recordMistake = lazy(async () => (await import('./mistake.ts')).recordMistake);
