import { withOverride } from '../../approval/overrides.ts';
import { sealHead } from '../../gate/seal.ts';
import { sealMarkdown, sealSections } from '../../gate/seal-report.ts';
import { resultLine } from '../../gate/session.ts';
import { shortOid } from '../../git/repo.ts';
import { indent, type Line, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';
import { resultJson } from '../gate-report.ts';
import { nextStepNow } from '../next-step.ts';

export default defineCommand({
  options: (parser) =>
    parser.option('markdown', { type: 'boolean', describe: 'Print the seal for a pull request' }).option('override', {
      type: 'string',
      requiresArg: true,
      describe: 'Lift one refusal, for this reason (a person only)',
    }),
  async run({ markdown, override }) {
    const gate = await gateHere();
    const seal = await withOverride(gate.project.repo, override, () => sealHead(gate));
    const json = { ok: true, ...seal, checks: seal.checks.map(resultJson), markdown: sealMarkdown(seal) };
    if (markdown) return { json, raw: json.markdown };
    const lines: Line[] = [
      [toned('green', 'Sealed '), shortOid(seal.commit)],
      ...seal.checks.filter(({ kind }) => kind !== 'statement').map(resultLine),
      ...sealSections(seal).flatMap(([heading, items]) => [`${heading}:`, ...indent(items)]),
      nextLine(await nextStepNow(gate)),
    ];
    return { json, lines };
  },
});
