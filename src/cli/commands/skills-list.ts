import { skillListing } from '../../agents/agents.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand } from '../command.ts';
import { skillSourcesHere } from '../skill-sources.ts';

const HEADINGS = { general: 'General skills:', project: "This project's skills:", role: 'Roles:' };

export default defineCommand({
  async run() {
    const { skills, characters, budget } = await skillListing(await skillSourcesHere());
    const width = Math.max(...skills.map(({ name }) => name.length)) + 2;
    const lines = Object.entries(HEADINGS).flatMap(([origin, heading]): Line[] => {
      const rows = skills
        .filter((skill) => skill.origin === origin)
        .map(({ name, description, adapter }) => [
          '  ',
          toned('bold', name.padEnd(width)),
          toned('green', adapter ? '(adapted) ' : ''),
          description,
        ]);
      return rows.length > 0 ? [heading, ...rows] : [];
    });
    return {
      json: { skills, characters, budget },
      lines: [...lines, `The listing takes ${characters} of Codex's ${budget} characters.`],
    };
  },
});
