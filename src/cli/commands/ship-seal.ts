import { withOverride } from '../../approval/overrides.ts';
import { sealHead } from '../../gate/seal.ts';
import { sealMarkdown, sealSections } from '../../gate/seal-report.ts';
import { resultLine } from '../../gate/session.ts';
import { shortOid } from '../../git/repo.ts';
import { type Line, listUnder, toned } from '../../terminal/output.ts';
import { loadAssignment } from '../../workspace/workspace.ts';
import { defineCommand, gateHere } from '../command.ts';
import { resultJson } from '../gate-report.ts';
import { nextStepNow } from '../next-step.ts';
import { OVERRIDE } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('markdown', { type: 'boolean', describe: 'Print the seal for a pull request' })
      .option('override', OVERRIDE),
  async run({ markdown, override }) {
    const gate = await gateHere();
    const record = await (await loadAssignment()).recordLeftToFinish(gate.project);
    const seal = await withOverride(gate.project.repo, override, () => sealHead(gate, record));
    const json = { ...seal, checks: seal.checks.map(resultJson), markdown: sealMarkdown(seal) };
    if (markdown) return { json, raw: json.markdown };
    const lines: Line[] = [
      [toned('green', 'Sealed '), shortOid(seal.commit)],
      ...seal.checks.filter(({ kind }) => kind !== 'statement').map(resultLine),
      ...sealSections(seal).flatMap(([heading, items]) => listUnder(`${heading}:`, items)),
    ];
    return { json, lines, next: await nextStepNow(gate) };
  },
});
