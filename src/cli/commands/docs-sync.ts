import { EXIT } from '../../base/failure.ts';
import { failureLines, type Line, toned } from '../../terminal/output.ts';
import { defineCommand, repoHere } from '../command.ts';
import { oneValue } from '../options.ts';
import { failureJson } from '../reply.ts';
import { syncProject } from '../set-up/sync.ts';

export default defineCommand({
  options: (parser) => parser.option('docs', oneValue('The docs repository, for a clone that is not linked to it yet')),
  async run({ docs: docsPath }) {
    const { docs, note, repos } = await syncProject(await repoHere(), docsPath);
    const failures = repos.flatMap(({ failure }) => failure ?? []);
    const lines: Line[] = [
      ...repos.map(({ name, path, state, failure }) => [
        '  ',
        toned(failure ? 'red' : 'green', state.padEnd(8)),
        `${name} (${path})`,
      ]),
      ...failures.flatMap(failureLines),
      `The docs are in ${docs}, and the hooks are installed${failures.length > 0 ? ' in the rest' : ''}.`,
    ];
    const rows = repos.map(({ failure, ...repo }) => ({
      ...repo,
      error: failure && failureJson(failure),
    }));
    return { json: { docs, repos: rows }, lines, notes: [note], exitCode: EXIT[failures[0]?.kind ?? 'done'] };
  },
});
