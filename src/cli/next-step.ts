import { shellQuote } from '../base/text.ts';
import type { Taken } from '../gate/changes.ts';
import type { CheckResult } from '../gate/gate.ts';
import { readSeal, sealStands } from '../gate/seal.ts';
import { refusalsOf } from '../gate/verdict.ts';
import { resolveRevision } from '../git/objects.ts';
import type { Project } from '../project/project.ts';
import { currentWorkspace } from '../workspace/workspace.ts';

export async function isCommitted({ repo }: Project, { change }: Taken): Promise<boolean> {
  return repo.head !== undefined && (await resolveRevision(repo, repo.head, 'tree')) === change.tree;
}

/** The one command that takes a change closer to being merged. */
export async function nextStep(project: Project, taken: Taken, results: readonly CheckResult[]): Promise<string> {
  const { repo, trunk } = project;
  const committed = await isCommitted(project, taken);
  const seal = committed ? readSeal(repo) : undefined;
  const finish = currentWorkspace(repo) && 'kernel workspace finish';
  if (seal && sealStands(seal, results)) return finish ?? `git push -u ${shellQuote(trunk.remote)} HEAD`;
  const retry = taken.source === 'staged' ? 'git add <those files> && kernel ship run' : 'kernel ship run';
  const firstOf = (kept: readonly CheckResult[]) => refusalsOf(kept, taken.change.tree, retry)[0]?.next;
  const toMend = firstOf(results.filter(({ kind }) => kind !== 'statement'));
  if (toMend) return toMend;
  if (!committed) return taken.source === 'staged' ? 'git commit' : 'git add -A && git commit';
  return firstOf(results) ?? (finish ? `${finish} --run` : 'kernel ship seal');
}
