import type { Next } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { hasRemote } from '../../git/remotes.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { AGENTS_FILE, CLAUDE_FILE } from '../../project/docs-link.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { APPROVE_POLICY } from '../../project/policy.ts';
import type { Project } from '../../project/project.ts';
import { commitSteps, gitIn } from '../share-step.ts';
import { readConfigIn } from './set-up.ts';

async function docsSteps({ notice }: Project, { repo, trunk }: DocsHome): Promise<Next[]> {
  const [remote, branch] = [shellQuote(trunk.remote), shellQuote(repo.branch ?? trunk.branch)];
  const [uncommitted, isShared] = await Promise.all([uncommittedPaths(repo), hasRemote(repo, trunk.remote)]);
  // The guides name the docs' URL, which the second init notes.
  const sharing: Next = `for a team, create an empty remote, then: ${gitIn(repo.root, [`remote add ${remote} <its URL>`])} && kernel init`;
  const steps = [
    ...(uncommitted.length > 0 ? ['add -A', `commit -m "docs: ${CONFIG_FILE}"`] : []),
    ...(isShared ? [`push -u ${remote} ${branch}`] : []),
  ];
  const approving: Next[] = notice?.endsWith(APPROVE_POLICY) ? [`ask a person to run: ${APPROVE_POLICY}`] : [];
  return [...approving, ...(isShared ? [] : [sharing]), ...(steps.length > 0 ? [gitIn(repo.root, steps)] : [])];
}

async function codeSteps({ repo, trunk }: Project): Promise<Next[]> {
  const guides = (await uncommittedPaths(repo)).filter((path) => [AGENTS_FILE, CLAUDE_FILE].includes(path));
  const removing: Next[] = readConfigIn(repo.root)
    ? [
        `delete this repository's ${CONFIG_FILE}, which no longer counts, then: ${gitIn(repo.root, [`commit -m "chore: ${CONFIG_FILE}" ${CONFIG_FILE}`])}`,
      ]
    : [];
  if (guides.length === 0) return removing;
  const branching = repo.branch === trunk.branch ? ['switch -c add-kernel'] : [];
  return [
    gitIn(repo.root, [...branching, ...commitSteps(guides, AGENTS_FILE)]),
    ...removing,
    'kernel workspace finish --run',
  ];
}

/** What takes a new set-up with a docs repository to the team, in order. */
export async function satelliteSteps(project: Project, home: DocsHome): Promise<Next[]> {
  return [...(await docsSteps(project, home)), ...(home.name === undefined ? [] : await codeSteps(project))];
}
