import { isCheckout } from '../base/paths.ts';
import type { CodeRepo } from '../project/docs-home.ts';
import { splitGlob } from '../project/repo-globs.ts';
import { sharedIdentity } from './identity.ts';
import type { Ledger } from './place.ts';

/**
 * The other code repositories that work on a scope must hold in. A glob that names none stands for all that are
 * cloned, except in a workspace, which has its own list.
 */
export function otherRepos({ project, home }: Ledger, scope: readonly string[]): CodeRepo[] {
  const others = home.repos.filter(({ name }) => name !== home.name);
  const named = scope.filter((glob) => !glob.startsWith('!')).map((glob) => splitGlob(home, glob).repo);
  const isForAll = others.length > 0 && named.includes(undefined) && !sharedIdentity(project.repo);
  return others.filter((repo) => named.includes(repo.name) || (isForAll && isCheckout(repo.path)));
}
