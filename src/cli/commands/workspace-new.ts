import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENT_MANIFEST, HOOK_FILES, SANDBOX_RULES, syncClientFiles } from '../../agents/agents.ts';
import { shellQuote } from '../../base/text.ts';
import { openRepo } from '../../git/repo.ts';
import { loadProject, readInstallation } from '../../project/project.ts';
import { withLock } from '../../store/lock.ts';
import { indent, say, toned } from '../../terminal/output.ts';
import { loadCleaning, loadCreation, type Member } from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { stepsToRequest } from '../next-step.ts';
import { workspaceJson, workspaceLines } from '../workspace-report.ts';

// The first install tries the project's checks, and other new workspaces wait for it.
const INSTALL_PATIENCE_MS = 30 * 60_000;

async function ensureHooks(member: Member): Promise<void> {
  if (readInstallation(member)) return;
  const install = async () => {
    if (readInstallation(member)) return;
    const { installHooks } = await import('../../hooks/install/install.ts');
    const { writtenConfig } = await installHooks(await openRepo(member.source));
    const config = writtenConfig ? `, and wrote a kernel.json to commit in ${member.source}` : '';
    say([`Installed the hooks of ${member.name}${config}.`]);
  };
  await withLock(join(member.commonDir, 'kernel-first-install'), install, INSTALL_PATIENCE_MS);
}

/** A checkout brings only the clients' files that git tracks. */
async function ensureClientFiles({ root, source }: Member): Promise<void> {
  const isLacking = (path: string) => existsSync(join(source, path)) && !existsSync(join(root, path));
  const signs = [CLIENT_MANIFEST, SANDBOX_RULES, ...Object.values(HOOK_FILES)];
  if (!existsSync(join(source, CLIENT_MANIFEST)) || !signs.some(isLacking)) return;
  await syncClientFiles(await loadProject(await openRepo(root)), { mode: 'local' });
}

export default defineCommand({
  options: (parser) =>
    parser
      .positional('name', { type: 'string', demandOption: true, describe: 'Names its folder and its branch' })
      .option('task', { type: 'string', requiresArg: true, describe: 'Claim this task, in place of creating one' })
      .option('title', { type: 'string', requiresArg: true, conflicts: 'task', describe: "The new task's title" })
      .option('branch', { type: 'string', requiresArg: true, describe: 'Another name for the branch' })
      .option('repo', { type: 'string', array: true, nargs: 1, describe: 'Span this repository too (repeatable)' })
      .option('setup', { type: 'boolean', default: true, describe: '--no-setup skips the database and the setup' })
      .option('from-here', { type: 'boolean', describe: 'Take along work that was started on the default branch' }),
  async run({ name, task, title, branch, repo = [], setup, fromHere = false }) {
    const [project, { createWorkspace }] = await Promise.all([repoHere().then(loadProject), loadCreation()]);
    const { workspace, notes, cleaned } = await createWorkspace(project, {
      ...{ name, task, title, branch, setup, fromHere },
      repos: repo.flatMap((names) => names.split(',')),
      async complete({ members }) {
        for (const member of members) await ensureHooks(member);
        await Promise.all(members.map(ensureClientFiles));
      },
    });
    return {
      json: { ...workspaceJson(workspace), notes, cleaned },
      lines: [
        ...cleaned.flatMap((await loadCleaning()).cleaningLines),
        [toned('green', 'Created '), `the workspace ${name}`],
        ...indent([...workspaceLines(workspace), ...notes]),
      ],
      next: [`cd ${shellQuote(workspace.path)}`, ...stepsToRequest(project)],
    };
  },
});
