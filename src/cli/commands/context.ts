import { Failure } from '../../base/failure.ts';
import { DEFAULT_BUDGET } from '../../docs/docs.ts';
import { refuseUnlinked } from '../../project/docs-link.ts';
import { loadProject } from '../../project/project.ts';
import { say } from '../../terminal/output.ts';
import { defineCommand, repoHere } from '../command.ts';
import { composeContext } from '../compose-context.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('path', { type: 'string', describe: 'A file or folder that you are about to work on' })
      .option('budget', { type: 'number', default: DEFAULT_BUDGET, requiresArg: true, describe: 'In characters' }),
  async run({ path, budget }) {
    if (!(budget > 0)) {
      throw new Failure(
        'usage',
        'The budget must be a number of characters.',
        `kernel context --budget ${DEFAULT_BUDGET}`,
      );
    }
    const project = await loadProject(await repoHere());
    if (project.notice) say([`kernel: ${project.notice}`]);
    if (!project.docsHome) refuseUnlinked(project.repo);
    const { included, leftOut, ...context } = await composeContext(project, path, budget);
    const json = { ...context, sections: included, leftOut: [...new Set(leftOut.map(({ source }) => source))] };
    const nothing = project.docsHome ? 'No doc applies.' : 'This project has no docs home; kernel init makes one.';
    return { json, lines: [context.text.trimEnd() || nothing] };
  },
});
