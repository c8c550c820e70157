import { randomBytes } from 'node:crypto';
import { asFailure } from '../../base/failure.ts';
import { interruption, onInterrupt } from '../../base/shell.ts';
import { addWorktree } from '../../git/porcelain.ts';
import type { Project } from '../../project/project.ts';
import { PORTS_PER_REPO } from '../../project/schema-workspace.ts';
import { type Cleaning, cleanUnasked } from '../clean/clean.ts';
import { reservePorts } from '../ports.ts';
import { inTurn, type Member, saveWorkspace, sourceOf, type Workspace } from '../record.ts';
import { clearStartedWork } from './from-here.ts';
import { type Furnishing, furnish } from './furnish.ts';
import { chooseParts } from './members.ts';
import { refuseBadBranch, refuseBadName } from './name.ts';
import { rollBack } from './roll-back.ts';
import { chooseStart, type FetchedPart, fetchPart, type Start } from './starts.ts';

export interface NewWorkspace extends Furnishing {
  name: string;
  branch?: string | undefined;
  repos: readonly string[];
  fromHere: boolean;
}

export interface Created {
  workspace: Workspace;
  notes: string[];
  /** The merged workspaces that were removed on the way. */
  cleaned: Cleaning[];
}

/** Reserves the ports and writes the record, by which all that follows can be found after a kill. */
async function register(name: string, branch: string, members: Member[]): Promise<Workspace> {
  const id = `${name}-${randomBytes(3).toString('hex')}`;
  const { root: path = '', commonDir = '' } = members[0] ?? {};
  const size = Math.max(1, members.filter(({ isDocs }) => !isDocs).length) * PORTS_PER_REPO;
  const ports = await reservePorts({ id, name, commonDir }, size);
  const createdAt = new Date().toISOString();
  const workspace = { name, id, path, branch, task: undefined, ports, members, createdAt, maker: process.pid };
  saveWorkspace(workspace);
  return workspace;
}

async function build(origin: Project, request: NewWorkspace, parts: readonly FetchedPart[], branch: string) {
  const members = parts.map(({ member }) => member);
  const takesWork = ({ member }: FetchedPart) => request.fromHere && (!member.isDocs || parts.length === 1);
  const mayContinue = request.task !== undefined && !request.fromHere;
  const checkedOut: Start[] = [];
  let begun: Workspace | undefined;
  let isInterrupted = false;
  let stopListening = () => {};
  const checkpoint = () => {
    if (isInterrupted) throw interruption();
  };
  try {
    const workspace = await inTurn(members, async () => {
      const starts = await Promise.all(
        parts.map((part) => chooseStart(part, request.name, branch, { takesWork: takesWork(part), mayContinue })),
      );
      // Up to here nothing is made, and Ctrl-C may simply end the process.
      stopListening = onInterrupt(() => {
        isInterrupted = true;
      });
      begun = await register(request.name, branch, members);
      for (const start of starts) {
        checkpoint();
        await addWorktree(sourceOf(start.member), { path: start.member.root, branch, start: start.commit });
        checkedOut.push(start);
      }
      return begun;
    });
    const { notes, settle } = await furnish(workspace, checkedOut, origin, request, checkpoint);
    checkpoint();
    workspace.maker = undefined;
    saveWorkspace(workspace);
    settle();
    for (const { work } of checkedOut) if (work) notes.push(...(await clearStartedWork(work)));
    return { workspace, notes };
  } catch (error) {
    const cause = asFailure(error);
    // Ctrl-C also ends the git that was running, whose failure tells nothing.
    const failure = isInterrupted && cause.kind !== 'interrupted' ? interruption() : cause;
    if (begun?.maker) failure.details.push(...(await rollBack(begun, checkedOut)));
    throw failure;
  } finally {
    stopListening();
  }
}

/** Makes a workspace, or after a failure or Ctrl-C none at all. */
export async function createWorkspace(project: Project, request: NewWorkspace): Promise<Created> {
  const { name } = request;
  refuseBadName(name);
  const parts = await chooseParts(project, name, request.repos);
  const branch = request.branch ?? `${parts[0]?.project.config.workspace?.branchPrefix ?? ''}${name}`;
  await Promise.all(parts.map((part) => refuseBadBranch(part.project, name, branch)));

  const members = parts.map(({ member }) => member);
  const fetched = await inTurn(members, () => Promise.all(parts.map((part) => fetchPart(part, branch))));
  const { cleanings: cleaned, notes: closed } = await cleanUnasked(project.repo);
  const { workspace, notes } = await build(project, request, fetched, branch);
  return { workspace, notes: [...fetched.flatMap((part) => part.notes), ...closed, ...notes], cleaned };
}
