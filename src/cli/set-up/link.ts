import { confirm } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import type { CommandLine } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import { mainRoot, type Repo } from '../../git/repo.ts';
import { installHooks } from '../../hooks/install/install.ts';
import { isInstalled } from '../../hooks/install/layout.ts';
import { configFor } from '../../project/docs-home.ts';
import { linkedDocsPath, readDocsLink, writeDocsLink } from '../../project/docs-link.ts';
import { parsePolicy, policyDifferences } from '../../project/policy.ts';
import { loadProject, locatePolicy } from '../../project/project.ts';

/** How the policy of a gated repository would change with these docs. */
async function changesByLinking(repo: Repo, docs: Repo, name: string): Promise<string[]> {
  const offered = configFor(parsePolicy((await locatePolicy(docs)).inForce), name);
  try {
    return policyDifferences((await loadProject(repo, true)).config, offered);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return ['It replaces a policy that is broken or missing.', ...policyDifferences({}, offered)];
  }
}

/** Makes a docs repository's kernel.json judge a code repository. Replacing another policy is a person's act. */
export async function linkAndHook(repo: Repo, docs: Repo, name: string): Promise<void> {
  const link = readDocsLink(repo);
  const isLinked = link?.name === name && linkedDocsPath(repo, link) === mainRoot(docs);
  const changes = isInstalled(repo) && !isLinked ? await changesByLinking(repo, docs, name) : [];
  if (changes.length > 0) {
    const command: CommandLine = `kernel -C ${shellQuote(repo.root)} docs sync --docs ${shellQuote(docs.root)}`;
    await confirm(repo, command, `Let ${docs.root} set the policy of ${name}?`, changes);
  }
  writeDocsLink(repo, docs, name);
  await installHooks(repo);
}
