import { relative, resolve } from 'node:path';
import { lintSkills } from '../../agents/agents.ts';
import { retryAfter } from '../../base/next.ts';
import { withSlashes } from '../../base/paths.ts';
import { plural } from '../../base/text.ts';
import { defineCommand } from '../command.ts';
import { commandFaults } from '../command-line/mentions.ts';
import { findingsLines, findingsOutcome, namedByRule } from '../findings-report.ts';
import { requireFolder } from '../folder.ts';
import { skillSourcesHere } from '../skill-sources.ts';

export default defineCommand({
  options: (parser) =>
    parser.positional('folder', { type: 'string', describe: "Skills meant for any project, in place of this one's" }),
  async run({ folder }) {
    if (folder) requireFolder(folder, 'kernel skills lint <the folder around the skills>');
    const source = folder ? { folder: resolve(folder) } : await skillSourcesHere();
    const { ok, checked, ...report } = await lintSkills(source, commandFaults);
    const findings = report.findings.map((one) =>
      namedByRule({ ...one, path: withSlashes(relative('.', one.path)) || '.' }),
    );
    return {
      json: { checked, findings },
      lines: findingsLines(findings, plural(checked, 'skill')),
      ...findingsOutcome(ok, retryAfter('mend these')),
    };
  },
});
