import { measureProse } from '../../agents/agents.ts';
import { EXIT, Failure } from '../../base/failure.ts';
import { retryAfter } from '../../base/next.ts';
import { plural } from '../../base/text.ts';
import { type Line, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';

const THRESHOLD = 5;

export default defineCommand({
  options: (parser) =>
    parser.positional('files', { type: 'string', array: true, demandOption: true }).option('threshold', {
      type: 'number',
      default: THRESHOLD,
      requiresArg: true,
      describe: 'The most that a file may have per 1,000 words',
    }),
  async run({ files: paths, threshold }) {
    if (!(threshold >= 0)) {
      throw new Failure(
        'usage',
        'The threshold must be a number, 0 or more.',
        `kernel prose --threshold ${THRESHOLD} <files>`,
      );
    }
    const files = await measureProse(paths, threshold);
    const ok = files.every((file) => file.ok);
    const lines = files.flatMap(({ path, words, rate, ok, findings }): Line[] => [
      ...findings.map(
        ({ line, column, text, kind, advice }): Line => [
          `${path}:${line}:${column}: "${text}" `,
          toned('dim', `${kind}: ${advice}`),
        ],
      ),
      [
        toned(ok ? 'green' : 'red', `${path}: `),
        `${findings.length} in ${plural(words, 'word')}, ${rate} per 1,000${ok ? '' : `; the threshold is ${threshold}`}`,
      ],
    ]);
    if (!ok) lines.push(nextLine(retryAfter('rewrite those places')));
    return { json: { ok, threshold, files }, lines, exitCode: ok ? EXIT.done : EXIT.findings };
  },
});
