import { indent, toned } from '../../terminal/output.ts';
import { loadSetUp, requireMember, requireWorkspace } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { workspaceJson, workspaceLines } from '../workspace-report.ts';

export default defineCommand({
  options: (parser) => parser.positional('name', { type: 'string', describe: 'Default: the workspace of this folder' }),
  async run({ name }) {
    const repo = await repoHere();
    const workspace = requireWorkspace(repo, name);
    requireMember(workspace, repo);
    const notes = await (await loadSetUp()).setUpWorkspace(workspace);
    return {
      json: { ...workspaceJson(workspace), notes },
      lines: [[toned('green', 'Set up '), workspace.name], ...indent([...workspaceLines(workspace), ...notes])],
    };
  },
});
