import { shellQuote } from '../../base/text.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { listRemotes } from '../../git/remotes.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { AGENTS_FILE } from '../../project/docs-link.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import type { Project } from '../../project/project.ts';
import { commitSteps, gitIn } from '../share-step.ts';
import { readConfigIn } from './set-up.ts';

async function docsSteps({ repo, trunk }: DocsHome): Promise<string[]> {
  const [remote, branch] = [shellQuote(trunk.remote), shellQuote(repo.branch ?? trunk.branch)];
  const isDirty = (await uncommittedPaths(repo)).length > 0;
  const committing = isDirty ? ['add -A', `commit -m "docs: ${CONFIG_FILE}"`] : [];
  const pushing = `push -u ${remote} ${branch}`;
  if ((await listRemotes(repo)).includes(trunk.remote))
    return isDirty ? [gitIn(repo.root, [...committing, pushing])] : [];
  const sharing = gitIn(repo.root, [`remote add ${remote} <its URL>`, pushing]);
  return [
    ...(isDirty ? [gitIn(repo.root, committing)] : []),
    `once every repository is added, share the docs: ${sharing}`,
  ];
}

async function codeSteps({ repo, trunk }: Project): Promise<string[]> {
  const guides = (await uncommittedPaths(repo)).filter((path) => [AGENTS_FILE, 'CLAUDE.md'].includes(path));
  const removing = readConfigIn(repo.root)
    ? [`commit the removal of this repository's ${CONFIG_FILE}, which no longer counts`]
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
export async function satelliteSteps(project: Project, home: DocsHome): Promise<string[]> {
  return [...(await docsSteps(home)), ...(home.name === undefined ? [] : await codeSteps(project))];
}
