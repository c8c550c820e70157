import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { retryAfter, thisCommand } from '../../base/next.ts';
import { runShell } from '../../base/shell.ts';
import { CheckLog } from '../../gate/check-log.ts';
import { openRepo } from '../../git/repo.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { loadProject } from '../../project/project.ts';
import { type DatabaseConfig, databaseVariable } from '../../project/schema-database.ts';
import { repoState } from '../../store/state.ts';
import { formatDuration, toned } from '../../terminal/output.ts';
import { Progress } from '../../terminal/progress.ts';
import { keepStray } from '../clean/databases.ts';
import { createDatabase } from '../database/database.ts';
import { withDatabase, withoutPasswords } from '../database/server-url.ts';
import { planSqlite } from '../database/sqlite.ts';
import type { Variables } from '../env-file.ts';
import { memberEnvironment, namedEnvFiles, readEnvFiles, workEnvironment } from '../environment.ts';
import { isAsMade, noteFiles, writeAsKernel } from '../made-files.ts';
import { saveWorkspace, type Workspace } from '../record.ts';
import { envFolder, writeEnvFiles } from './env-files.ts';
import type { Part } from './members.ts';
import { copyPackages, lackingPackages } from './packages.ts';

const USUAL_VARIABLE = 'DATABASE_URL';

interface MainDatabase {
  config: DatabaseConfig;
  url: string | undefined;
  /** Its variable, and any other with the same URL, such as the one that migrations use. */
  variables: string[];
}

function mainDatabase({ member, project }: Part): MainDatabase | undefined {
  const main = readEnvFiles(member.source, namedEnvFiles(project.config, member));
  const config = project.config.workspace?.database ?? (main[USUAL_VARIABLE] ? USUAL_VARIABLE : false);
  if (!config) return undefined;
  const url = main[databaseVariable(config)];
  const twins = Object.keys(main).filter((name) => url && main[name] === url);
  return { config, url, variables: [databaseVariable(config), ...twins] };
}

function leadingTo({ variables }: MainDatabase, url: string): Variables {
  return Object.fromEntries(variables.map((name) => [name, url]));
}

/** Until it has a database of its own, a workspace's URL leads to none, and so never to the shared one. */
export function databaseStandIn(workspace: Workspace, part: Part): Variables {
  const main = mainDatabase(part);
  if (!main?.url) return {};
  const { member } = part;
  const name = `not_created_${workspace.id.replace(/\W/g, '_')}`.slice(0, 63);
  const roots = { mainRoot: member.source, workspaceRoot: member.root, envFolder: envFolder(member) };
  return leadingTo(main, planSqlite(main.url, roots, name)?.url ?? withDatabase(main.url, name) ?? '');
}

async function withProgress<T>(step: string, work: () => Promise<T>): Promise<T> {
  const [progress, startedAt] = [new Progress(), Date.now()];
  progress.start(step);
  try {
    const result = await work();
    const took = toned('dim', ` (${formatDuration(Date.now() - startedAt)})`);
    progress.finish(step, [['  ', toned('green', 'done'.padEnd(8)), step, took]]);
    return result;
  } finally {
    progress.stop();
  }
}

async function makeDatabase(workspace: Workspace, { member, project }: Part, main: MainDatabase): Promise<void> {
  const remember = (record: typeof member.database) => {
    member.database = record;
    saveWorkspace(workspace);
  };
  const { url } = await createDatabase({
    config: main.config,
    url: main.url,
    workspace: workspace.name,
    mainRoot: member.source,
    workspaceRoot: member.root,
    envFolder: envFolder(member),
    hosts: project.config.databaseHosts,
    env: { ...process.env, ...memberEnvironment(workspace, member) },
    remember,
    strand: (database) => keepStray({ workspace, member, database }),
  }).catch((error) => {
    remember(undefined);
    throw error;
  });
  if (!url) return;
  const unedited = member.envFiles.filter(isAsMade(workspace, member));
  writeEnvFiles(member, member.root, leadingTo(main, url));
  noteFiles(workspace, member, unedited);
}

async function runSetup(workspace: Workspace, { member }: Part, command: string): Promise<void> {
  const variables = memberEnvironment(workspace, member);
  const log = new CheckLog(join(repoState(member).folder, 'logs'), `setup-${workspace.name}`);
  try {
    const env = workEnvironment(workspace, member);
    const { exitCode } = await runShell({ command, cwd: member.root, env, output: log.descriptor });
    if (exitCode === 0) return;
    const output = withoutPasswords(log.tail().join('\n'), Object.values(variables));
    const cause = `The setup of ${member.name} ${exitCode ? `failed with exit code ${exitCode}` : 'was ended by a signal'}.`;
    const details = [...(output ? [output] : []), `Full log: ${log.path}`];
    throw new Failure('refused', cause, retryAfter('mend what it reports'), details);
  } finally {
    log.close();
  }
}

/** Gives a member its database and runs `setup`, or else copies the packages. Returns what the user should know. */
export async function setUpPart(workspace: Workspace, part: Part, checkpoint = () => {}): Promise<string[]> {
  const { member, project } = part;
  const settings = project.config.workspace;
  const label = (step: string) => (workspace.members.length > 1 ? `${member.name}: ${step}` : step);
  const notes: string[] = [];
  checkpoint();
  const main = member.database ? undefined : mainDatabase(part);
  try {
    if (main) await withProgress(label('database'), () => makeDatabase(workspace, part, main));
  } catch (error) {
    // Nobody asked for this database, so it is no reason to refuse the workspace.
    if (settings?.database || !(error instanceof Failure) || error.kind === 'interrupted') throw error;
    notes.push(
      `${USUAL_VARIABLE} leads to no database yet. ${error.message}`,
      ...error.details,
      `To get one: ${error.next.replace(thisCommand(), 'kernel workspace setup')}`,
      'To share the main database instead, set "workspace": { "database": false } in kernel.json.',
    );
  }
  checkpoint();
  const command = settings?.setup;
  const packages = command ? [] : await lackingPackages(member);
  if (command) await withProgress(label(command), () => runSetup(workspace, part, command));
  else if (packages.length > 0) {
    notes.push(...(await withProgress(label('copy of the packages'), async () => copyPackages(member, packages))));
  }
  return notes;
}

/** What `--no-setup` left out, or `setup` once more. */
export async function setUpWorkspace(workspace: Workspace): Promise<string[]> {
  const notes: string[] = [];
  for (const member of workspace.members.filter(({ isDocs }) => !isDocs)) {
    // A kernel.json that is not committed yet is only in the main checkout.
    const folder = existsSync(join(member.root, CONFIG_FILE)) ? member.root : member.source;
    const project = await loadProject(await openRepo(folder));
    notes.push(...(await writeAsKernel(workspace, member, () => setUpPart(workspace, { member, project }))));
  }
  return notes;
}
