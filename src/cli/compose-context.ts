import { relative, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import { isInside, withSlashes } from '../base/paths.ts';
import { type ContextSection, DEFAULT_BUDGET, docsContext, fitToBudget } from '../docs/docs.ts';
import { ledgerContext } from '../ledger/ledger.ts';
import type { Project } from '../project/project.ts';

/** `path` is given from the repository's root, which is itself the empty path. */
type Source = (project: Project, path: string | undefined) => Promise<ContextSection[]>;

/** The features that have something to tell an agent. The earlier ones get the budget first. */
const SOURCES: Source[] = [ledgerContext, docsContext];

function pathFromRoot({ repo }: Project, typed: string): string {
  const absolute = resolve(typed);
  if (isInside(absolute, repo.root)) return withSlashes(relative(repo.root, absolute));
  throw new Failure('usage', `${typed} is outside this repository.`, 'kernel -C <its repository> context <path>');
}

export async function composeContext(project: Project, typedPath?: string, budget = DEFAULT_BUDGET) {
  const path = typedPath === undefined ? undefined : pathFromRoot(project, typedPath);
  const sections = await Promise.all(SOURCES.map((source) => source(project, path)));
  return { path, budget, ...fitToBudget(sections.flat(), budget) };
}
