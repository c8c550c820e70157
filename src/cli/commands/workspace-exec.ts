import { Failure } from '../../base/failure.ts';
import { loadExec, requireMember, requireWorkspace } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { passedOn } from '../options.ts';

export default defineCommand({
  options: (parser) =>
    parser.positional('name', { type: 'string', describe: 'Default: the workspace of this folder' }).option('repo', {
      type: 'string',
      requiresArg: true,
      describe: "Run in this one of the workspace's repositories",
    }),
  async run({ name, repo: wanted, json, ...args }) {
    const command = passedOn(args);
    if (!command[0])
      throw new Failure('usage', 'No command follows "--".', 'kernel workspace exec <name> -- <command>');
    const [repo, { execIn }] = await Promise.all([repoHere(), loadExec()]);
    const workspace = requireWorkspace(repo, name);
    const exitCode = await execIn(workspace, requireMember(workspace, repo, wanted), command, json === true);
    return { json: { exitCode }, exitCode };
  },
});
