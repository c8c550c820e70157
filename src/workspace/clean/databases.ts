import { asFailure } from '../../base/failure.ts';
import { fingerprint } from '../../base/hash.ts';
import type { Repo } from '../../git/repo.ts';
import type { Project } from '../../project/project.ts';
import { repoState } from '../../store/state.ts';
import { type DatabaseRecord, describeDatabase, dropDatabase } from '../database/database.ts';
import { memberEnvironment, namedEnvFiles, readEnvFiles } from '../environment.ts';
import { sourceProject } from '../member.ts';
import { type Member, saveWorkspace, type Workspace } from '../record.ts';

/** A database that may be half made and could not be dropped. It outlives its workspace. */
export interface Stray {
  workspace: Workspace;
  member: Member;
  database: DatabaseRecord;
}

const STRAYS = 'stray-databases';

const recordName = ({ database }: Stray) => `${STRAYS}/${fingerprint(database)}`;

async function drop({ workspace, member, database }: Stray, { config }: Project): Promise<void> {
  const own = memberEnvironment(workspace, member);
  const main = readEnvFiles(member.source, namedEnvFiles(config, member))[database.variable];
  const access = { mainRoot: member.source, hosts: config.databaseHosts, env: { ...process.env, ...own } };
  const ownUrl = own[database.variable];
  // The main env file may lead to another server by now.
  await dropDatabase(database, { ...access, url: main }).catch((error) => {
    if (database.kind !== 'server' || !ownUrl || error.kind === 'interrupted') throw error;
    return dropDatabase(database, { ...access, url: ownUrl });
  });
}

export async function dropOwnDatabase(workspace: Workspace, member: Member): Promise<void> {
  const { database } = member;
  if (!database) return;
  await drop({ workspace, member, database }, await sourceProject(member));
  member.database = undefined;
  saveWorkspace(workspace);
}

export function keepStray(stray: Stray): void {
  repoState(stray.member).write(recordName(stray), stray);
}

/** A copy of a repository has the original's records, and must not act on them. */
export function straysOf(repo: Repo): Stray[] {
  return repoState(repo)
    .readAll<Stray>(STRAYS)
    .filter(({ member }) => member.commonDir === repo.commonDir);
}

export function describeStray({ workspace, database }: Stray): string {
  return `the half-made database ${describeDatabase(database)} of the workspace ${workspace.name}`;
}

export async function dropStray(stray: Stray): Promise<void> {
  const project = await sourceProject(stray.member);
  const config = project.config.workspace?.database;
  // The recorded command has failed once, and may have been mended since.
  const mended = stray.database.kind === 'commands' && typeof config === 'object' && { drop: config.drop };
  await drop({ ...stray, database: { ...stray.database, ...mended } }, project);
  repoState(stray.member).delete(recordName(stray));
}

/** Returns what became of each. */
export function dropStrays(repo: Repo): Promise<string[]> {
  return Promise.all(
    straysOf(repo).map((stray) =>
      dropStray(stray).then(
        () => `Dropped ${describeStray(stray)}.`,
        (error) => {
          const { kind, message } = asFailure(error);
          if (kind === 'interrupted') throw error;
          return `Kept ${describeStray(stray)}: ${message}`;
        },
      ),
    ),
  );
}
