import { EXIT, Failure } from '../../base/failure.ts';
import { loadCleaning, projectWorkspaces, requireWorkspace } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('name', { type: 'string', describe: 'Default: every workspace that is merged' })
      .option('abandon', { type: 'boolean', describe: 'Remove it unmerged, and keep its work under a ref' }),
  async run({ name, abandon }) {
    if (abandon && !name) {
      throw new Failure('usage', '--abandon needs the name of a workspace.', 'kernel workspace clean <name> --abandon');
    }
    const [repo, { cleaningLines, cleanWorkspaces }] = await Promise.all([repoHere(), loadCleaning()]);
    const chosen = name === undefined ? projectWorkspaces(repo) : [requireWorkspace(repo, name || undefined)];
    const occasion = abandon ? 'abandoned' : name === undefined ? 'asked' : 'named';
    const { cleanings, notes } = await cleanWorkspaces(repo, chosen, occasion);

    const kept = cleanings.filter(({ isRemoved }) => !isRemoved);
    const refused = name === undefined ? undefined : kept[0];
    const hasFailed = kept.some((one) => one.hasFailed);
    const next = refused?.isMerged || hasFailed ? undefined : refused?.next;
    return {
      json: { removed: cleanings.filter(({ isRemoved }) => isRemoved), kept, notes },
      lines: [...notes, ...(chosen.length > 0 ? cleanings.flatMap(cleaningLines) : ['There is no workspace.'])],
      next,
      exitCode: hasFailed ? EXIT.environment : refused ? EXIT.refused : EXIT.done,
    };
  },
});
