import { EXIT } from '../../base/failure.ts';
import { generateDocs } from '../../docs/docs.ts';
import { nextLine } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { listUnder } from '../docs-report.ts';

export default defineCommand({
  options: (parser) =>
    parser.option('check', { type: 'boolean', default: false, describe: 'Write nothing, and exit 8 on drift' }),
  async run({ check }) {
    const { changed, absent } = await generateDocs((await gateHere()).project, { check });
    const ok = !check || changed.length === 0;
    const lines = [
      ...(absent.length > 0 ? [`Not cloned, so passed over: ${absent.join(', ')}. Run: kernel docs sync`] : []),
      ...(changed.length > 0
        ? listUnder(check ? 'Out of date:' : 'Wrote:', changed)
        : ['The generated files are up to date.']),
      ...(ok ? [] : [nextLine('kernel docs generate')]),
    ];
    return { json: { ok, changed, absent }, lines, exitCode: ok ? EXIT.done : EXIT.findings };
  },
});
