import { confirm } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import { thisCommand } from '../../base/next.ts';
import type { Repo } from '../../git/repo.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { isInstalled } from '../../hooks/install/layout.ts';
import { configFor } from '../../project/docs-home.ts';
import { linkedDocsPath, readDocsLink, writeDocsLink } from '../../project/docs-link.ts';
import { type Policy, parsePolicy, policyDifferences } from '../../project/policy.ts';
import { loadProject } from '../../project/project.ts';
import type { Config } from '../../project/schema.ts';

async function changesTo(repo: Repo, offered: Config): Promise<string[]> {
  try {
    return policyDifferences((await loadProject(repo, true)).config, offered);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return ['It replaces a policy that is broken or missing.', ...policyDifferences({}, offered)];
  }
}

/** Replacing a gated repository's policy is a person's act. It writes nothing, and `docsRoot` need not exist yet. */
export async function confirmLink(repo: Repo, docsRoot: string, name: string, policy: Policy | undefined) {
  const link = readDocsLink(repo);
  if (!isInstalled(repo) || (link?.name === name && linkedDocsPath(repo, link) === docsRoot)) return;
  const changes = await changesTo(repo, configFor(parsePolicy(policy), name));
  if (changes.length > 0) await confirm(repo, thisCommand(), `Let ${docsRoot} set the policy of ${name}?`, changes);
}

/** Makes a docs repository's kernel.json judge a code repository. `confirmLink` comes first. */
export async function linkAndHook(repo: Repo, docs: Repo, name: string): Promise<void> {
  writeDocsLink(repo, docs, name);
  await installHooks(repo);
}
