import { measureUsage } from '../../agents/agents.ts';
import { plural } from '../../base/text.ts';
import { formatTime } from '../../base/time.ts';
import { locateRepo } from '../../git/locate.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { numberOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser.option('days', numberOption('--days', 'How long a skill may go unopened before it is listed', 30, 1)),
  async run({ days }) {
    const usage = await measureUsage(locateRepo(process.cwd())?.root, days);
    const used = usage.skills.filter(({ count }) => count > 0);
    const width = Math.max(...used.map(({ name }) => name.length));
    const skipped = usage.skippedLines > 0 ? `; ${plural(usage.skippedLines, 'bad line')} skipped` : '';
    const lines: Line[] = [
      ...used.map(
        ({ name, count, lastUsed, clients }): Line => [
          `${String(count).padStart(5)}  ${name.padEnd(width)}  last on ${formatTime(lastUsed ?? '')}  `,
          toned(
            'dim',
            Object.entries(clients)
              .map((pair) => pair.join(' '))
              .join(', '),
          ),
        ],
      ),
      ...(used.length === 0 ? ['No skill was opened on this machine.'] : []),
      ...(usage.unused.length > 0 ? [`Unused for ${plural(days, 'day')}: ${usage.unused.join(', ')}`] : []),
      [toned('dim', `From the clients' hooks and ${plural(usage.transcripts, 'transcript')}${skipped}.`)],
    ];
    return { json: usage, lines, notes: usage.notes };
  },
});
