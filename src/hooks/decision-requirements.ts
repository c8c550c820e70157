import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Requirement } from '../gate/gate.ts';
import type { Change } from '../git/change.ts';
import { readObjects } from '../git/objects.ts';
import { fetchedRef } from '../git/remotes.ts';
import { gatingLedgerHome } from '../project/ledger-home.ts';
import type { Project } from '../project/project.ts';
import { repoState } from '../store/state.ts';

/** Costs no git call. It misses only a branch older than every decision in a clone that has seen none; a push won't. */
export function mayHaveDecisions(project: Project, staged: Change): boolean {
  const { path, prefix, repo } = gatingLedgerHome(project);
  return (
    existsSync(join(path, 'decisions')) ||
    staged.files.some((file) => file.path.startsWith(`${prefix}decisions/`)) ||
    repoState(repo).list('ratifications').length > 0
  );
}

/** The checks that accepted decisions require. `verified` is the range under `verify`, which reads no local state. */
export async function decisionRequirements(project: Project, verified?: [string, string]): Promise<Requirement[]> {
  const home = gatingLedgerHome(project);
  const isEmbedded = home.repo.commonDir === project.repo.commonDir;
  const local = [fetchedRef(home.trunk), `refs/heads/${home.trunk.branch}`, 'HEAD'];
  const revisions = verified && isEmbedded ? verified : local;
  const found = await readObjects(
    home.repo,
    revisions.map((revision) => `${revision}:${home.prefix}decisions`),
  );
  const trees = found.map((object) => (object?.type === 'tree' ? object.oid : undefined));
  if (!trees.some(Boolean) && (verified || !existsSync(join(home.path, 'decisions')))) return [];
  // Without a remote, the local default branch has the say.
  if (!verified) trees[0] ??= trees[1];
  const { openLedger, requirementsOf } = await import('../ledger/ledger.ts');
  return requirementsOf(openLedger(project, home), trees, verified !== undefined);
}
