import { statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { lintSkills } from '../../agents/agents.ts';
import { EXIT, Failure } from '../../base/failure.ts';
import { withSlashes } from '../../base/paths.ts';
import { plural, shellQuote, unlessMissing } from '../../base/text.ts';
import { describeFinding } from '../../rules/finding.ts';
import { indent, type Line, nextLine, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { commandFaults } from '../mentions.ts';
import { skillSourcesHere } from '../skill-sources.ts';

export default defineCommand({
  options: (parser) =>
    parser.positional('folder', { type: 'string', describe: "Skills meant for any project, in place of this one's" }),
  async run({ folder }) {
    if (folder && !unlessMissing(() => statSync(folder).isDirectory())) {
      throw new Failure('usage', `There is no folder ${folder}.`, 'kernel skills lint <the folder around the skills>');
    }
    const source = folder ? { folder: resolve(folder) } : await skillSourcesHere();
    const { ok, checked, ...report } = await lintSkills(source, commandFaults);
    const findings = report.findings.map((one) => ({ ...one, path: withSlashes(relative('.', one.path)) || '.' }));
    const lines: Line[] = [
      [
        ok ? toned('green', 'No findings') : toned('red', plural(findings.length, 'finding')),
        ` in ${plural(checked, 'skill')}`,
      ],
      ...indent(findings.map(describeFinding)),
      ...(ok ? [] : [nextLine(`mend these, then: kernel skills lint${folder ? ` ${shellQuote(folder)}` : ''}`)]),
    ];
    return { json: { ok, checked, findings }, lines, exitCode: ok ? EXIT.done : EXIT.findings };
  },
});
