import { isAbsolute, join } from 'node:path';
import { DEFAULT_BUDGET } from '../../docs/docs.ts';
import { openRepo } from '../../git/repo.ts';
import { refuseUnlinked } from '../../project/docs-link.ts';
import { ledgerHome } from '../../project/ledger-home.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { splitGlob } from '../../project/repo-globs.ts';
import { rootOf } from '../../project/typed-scope.ts';
import { defineCommand, repoHere } from '../command.ts';
import { composeContext } from '../compose-context.ts';
import { numberOption } from '../options.ts';

/** `api:src` is asked in that repository, from its root. */
async function placeOf(project: Project, path: string | undefined) {
  const named = path === undefined || isAbsolute(path) ? undefined : splitGlob(ledgerHome(project), path);
  if (named?.repo === undefined) return { project, path };
  const repo = await openRepo(rootOf(project, named.repo));
  return { project: await loadProject(repo), path: join(repo.root, named.glob) };
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('path', {
        type: 'string',
        describe: 'A file or folder that you are about to work on; api:PATH names a repository',
      })
      .option('budget', numberOption('--budget', 'In characters', DEFAULT_BUDGET, 1)),
  async run({ path: typed, budget }) {
    const { project, path } = await placeOf(await loadProject(await repoHere()), typed);
    if (!project.docsHome) refuseUnlinked(project.repo);
    const { included, leftOut, ...context } = await composeContext(project, path, budget);
    const json = { ...context, sections: included, leftOut: [...new Set(leftOut.map(({ source }) => source))] };
    const nothing = project.docsHome ? 'No doc applies.' : 'This project has no docs home; kernel init makes one.';
    return { json, lines: [context.text.trimEnd() || nothing], notes: [project.notice] };
  },
});
