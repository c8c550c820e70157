import { parse } from 'jsonc-parser';
import { matchesBranch } from '../../../base/glob.ts';
import { locateRepo } from '../../../git/locate.ts';
import type { Adopted } from '../../../project/policy.ts';
import type { Installation } from '../../../project/project.ts';
import type { Config } from '../../../project/schema.ts';
import { repoState } from '../../../store/state.ts';
import { USUALLY_PROTECTED } from './objection.ts';

type Located = { commonDir: string };

const adoptedIn = (repo: Located | undefined) => repo && repoState(repo).read<Adopted>('policy');

/** Loaded apart, since it brings the code that starts git. */
async function linkedDocs(repo: Located): Promise<Located | undefined> {
  const { linkedDocsPath, readDocsLink } = await import('../../../project/docs-link.ts');
  const link = readDocsLink(repo);
  const path = link && linkedDocsPath(repo, link);
  return path ? locateRepo(path) : undefined;
}

/**
 * Whether the policy that the hooks last went by protects none of these branches. It starts no git, and so misses a
 * policy that was fetched since. That is good enough for a push, which the pre-push hook judges too.
 */
export async function wereUnprotected(cwd: string, branches: readonly string[]): Promise<boolean> {
  const repo = locateRepo(cwd);
  const installation = repo && repoState(repo).read<Installation>('installation');
  if (!installation) return false;
  const adopted = adoptedIn(repo) ?? adoptedIn(await linkedDocs(repo));
  if (!adopted) return false;
  const policy: Config = parse(adopted.text) ?? {};
  const named = [policy, ...Object.values(policy.repos ?? {})].flatMap((keys) => keys.protectedBranches ?? []);
  const guarded = [installation.trunk.branch, ...USUALLY_PROTECTED, ...named];
  return !branches.some((branch) => branch.includes('*') || matchesBranch(branch, guarded));
}
