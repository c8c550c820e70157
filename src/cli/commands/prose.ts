import { measureProse } from '../../agents/agents.ts';
import { retryAfter } from '../../base/next.ts';
import { plural } from '../../base/text.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { findingsOutcome } from '../findings-report.ts';
import { numberOption } from '../options.ts';

const THRESHOLD = 5;

export default defineCommand({
  options: (parser) =>
    parser
      .positional('files', { type: 'string', array: true, demandOption: true })
      .option('threshold', numberOption('--threshold', 'The most that a file may have per 1,000 words', THRESHOLD, 0)),
  async run({ files: paths, threshold }) {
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
    const findings = files.flatMap(({ path, findings }) =>
      findings.map(({ kind, advice, ...rest }) => ({ check: kind, message: advice, path, ...rest })),
    );
    const json = { threshold, files: files.map(({ findings: _listedApart, ...file }) => file), findings };
    return { json, lines, ...findingsOutcome(ok, retryAfter('rewrite those places')) };
  },
});
