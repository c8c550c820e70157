import type { BuiltIn } from '../gate/gate.ts';
import { checkReview, hasBearingReview } from '../gate/review.ts';
import { routeOf } from '../gate/route.ts';
import { hasGatedDocs } from '../project/docs-home.ts';

/** Every built-in check. Each loads its code only when it runs, so a feature costs nothing until it is used. */
export const BUILT_INS: readonly BuiltIn[] = [
  {
    name: 'diff',
    stage: 'commit',
    run: async (subject) => ({ findings: await (await import('../rules/diff-check.ts')).checkDiff(subject) }),
  },
  {
    name: 'rules',
    stage: 'commit',
    run: async (subject) => ({
      findings: subject.config.rules?.length ? await (await import('../rules/rules-check.ts')).checkRules(subject) : [],
    }),
  },
  {
    name: 'docs',
    stage: 'commit',
    run: async (subject) =>
      hasGatedDocs(subject.project) ? (await import('../docs/docs.ts')).checkDocs(subject) : { findings: [] },
  },
  {
    name: 'review',
    stage: 'seal',
    asks: 'the project requires a review of this diff',
    applies: ({ repo, config }, change, classes) =>
      (config.review === true && classes.some((name) => name !== 'docs')) || hasBearingReview(repo, change),
    run: ({ project, change }) => checkReview(project, change),
  },
  {
    name: 'plan',
    stage: 'seal',
    asks: 'this branch touches several modules or sensitive files, so a person must approve its plan',
    applies: ({ config }, change) => routeOf(config, change).name === 'full',
    run: async ({ project, wholeBranch }) =>
      (await (await import('../workspace/workspace.ts')).loadPlanCheck()).checkPlan(project, await wholeBranch()),
  },
  {
    name: 'visual',
    stage: 'seal',
    asks: 'the interface changed, so a person must look at it',
    applies: ({ config }, _change, classes) => config.visual !== undefined && classes.includes('ui'),
    run: async ({ project, wholeBranch }) =>
      (await import('../visual/visual.ts')).checkVisual(project, await wholeBranch()),
  },
];
