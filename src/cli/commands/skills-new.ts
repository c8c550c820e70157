import { relative } from 'node:path';
import { createSkill } from '../../agents/agents.ts';
import { requireDocsHome } from '../../project/docs-home.ts';
import { defineCommand, gateHere } from '../command.ts';
import { textOption } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .positional('name', { type: 'string', demandOption: true, describe: "A general skill's name starts its adapter" })
      .option('description', textOption('What it does, and when to use it')),
  async run({ name, description }) {
    const created = await createSkill(requireDocsHome((await gateHere()).project), name, description);
    return {
      json: created,
      lines: [`Started the ${created.kind} ${relative('.', created.path)}`],
      next: 'fill it in, then: kernel skills lint && kernel docs generate',
    };
  },
});
