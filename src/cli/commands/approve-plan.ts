import { loadProject } from '../../project/project.ts';
import { loadPlanCheck } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';

export default defineCommand({
  options: (parser) => parser.option('reason', { type: 'string', describe: 'Why; it is recorded with the approval' }),
  async run({ reason }) {
    const { by, at } = await (await loadPlanCheck()).approvePlan(await loadProject(await repoHere()), reason);
    return { json: { ok: true, by, at }, lines: ['The plan is approved, as it now reads.'] };
  },
});
