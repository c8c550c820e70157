import { LISTING_BUDGET, skillListing } from '../../agents/skills/listing.ts';
import { type Line, toned } from '../../terminal/output.ts';
import { defineCommand, gateHere } from '../command.ts';

const HEADINGS = { general: 'General skills:', project: "This project's skills:", role: 'Roles:' };

export default defineCommand({
  async run() {
    const { skills, characters } = skillListing((await gateHere()).project.docsHome);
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
      json: { skills, characters, budget: LISTING_BUDGET },
      lines: [...lines, `The listing takes ${characters} of Codex's ${LISTING_BUDGET} characters.`],
    };
  },
});
