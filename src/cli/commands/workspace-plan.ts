import { loadProject } from '../../project/project.ts';
import { indent, toned } from '../../terminal/output.ts';
import { loadPlanCheck, loadPlans } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { textList } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser
      .option('scope', textList('A glob of the paths that the work may touch'))
      .option('step', textList('One step; give them in order'))
      .option('checked', textList('What you looked at before planning'))
      .option('risk', textList('What breaks if the plan is wrong'))
      .option('add', { type: 'boolean', describe: 'Add to these parts of the plan, in place of replacing them' }),
  async run({ scope, step: steps, checked, risk: risks, add = false }) {
    const project = await loadProject(await repoHere());
    const [{ planLines, recordPlan, requirePlan }, { planApproval }] = await Promise.all([
      loadPlans(),
      loadPlanCheck(),
    ]);
    const given = { scope, steps, checked, risks };
    const { plan, path } = Object.values(given).some(Boolean)
      ? recordPlan(project, given, add)
      : { plan: requirePlan(project), path: undefined };
    const approvedBy = planApproval(project, plan)?.by ?? null;
    return {
      json: { ...plan, path, approvedBy },
      lines: [
        path ? [toned('green', 'Recorded '), path] : `The plan of ${project.repo.branch}`,
        ...indent(planLines(plan)),
        approvedBy
          ? `Approved by ${approvedBy}.`
          : 'Not approved. For work on several modules or on sensitive files, a person runs: kernel approve plan',
      ],
    };
  },
});
