import { DEFAULT_BUDGET } from '../../docs/docs.ts';
import { refuseUnlinked } from '../../project/docs-link.ts';
import { loadProject } from '../../project/project.ts';
import { defineCommand, repoHere } from '../command.ts';
import { composeContext } from '../compose-context.ts';
import { numberOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('path', { type: 'string', describe: 'A file or folder that you are about to work on' })
      .option('budget', numberOption('--budget', 'In characters', DEFAULT_BUDGET, 1)),
  async run({ path, budget }) {
    const project = await loadProject(await repoHere());
    if (!project.docsHome) refuseUnlinked(project.repo);
    const { included, leftOut, ...context } = await composeContext(project, path, budget);
    const json = { ...context, sections: included, leftOut: [...new Set(leftOut.map(({ source }) => source))] };
    const nothing = project.docsHome ? 'No doc applies.' : 'This project has no docs home; kernel init makes one.';
    return { json, lines: [context.text.trimEnd() || nothing], notes: [project.notice] };
  },
});
