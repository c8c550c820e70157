import { randomBytes } from 'node:crypto';
import { asFailure, Failure } from '../../base/failure.ts';
import { interruption, onInterrupt } from '../../base/shell.ts';
import { addWorktree } from '../../git/porcelain.ts';
import { readRefs } from '../../git/refs.ts';
import { fetchedRef } from '../../git/remotes.ts';
import { openRepo } from '../../git/repo.ts';
import { pointAtDocsWorktree } from '../../project/docs-link.ts';
import type { Project } from '../../project/project.ts';
import { PORTS_PER_REPO } from '../../project/schema-workspace.ts';
import { type Cleaning, cleanUnasked } from '../clean/clean.ts';
import { dismantle } from '../clean/dismantle.ts';
import { fetchBranches, whyNotFetched } from '../fetch-branches.ts';
import { noteMadeFiles } from '../made-files.ts';
import { reservePorts } from '../ports.ts';
import { inTurn, type Member, saveWorkspace, sourceOf, type Workspace, workspacesOf } from '../record.ts';
import { takeTask } from '../task.ts';
import { keepEditsSince, trackedState } from './early-edits.ts';
import { chooseEnvFiles, writeEnvFiles } from './env-files.ts';
import { clearStartedWork, copyStartedWork, findStartedWork, type StartedWork } from './from-here.ts';
import { chooseParts, type Part } from './members.ts';
import { refuseBadBranch, refuseBadName, refuseTaken } from './name.ts';
import { lackingPackages } from './packages.ts';
import { databaseStandIn, setUpPart } from './set-up.ts';
import { variablesOf } from './variables.ts';

export interface NewWorkspace {
  name: string;
  branch?: string | undefined;
  task?: string | undefined;
  /** For the task that is created where none is given. */
  title?: string | undefined;
  repos: readonly string[];
  setup: boolean;
  fromHere: boolean;
  /** What the layers above add to a workspace. A failure in it is rolled back like any other. */
  complete(workspace: Workspace): Promise<void>;
}

export interface Created {
  workspace: Workspace;
  notes: string[];
  /** The merged workspaces that were removed on the way. */
  cleaned: Cleaning[];
}

/** One run of `workspace new`. */
class Creation {
  readonly notes: string[] = [];
  readonly #origin: Project;
  readonly #request: NewWorkspace;
  readonly #parts: Part[];
  readonly #branch: string;
  readonly #stale = new Set<Part>();
  readonly #started = new Map<Part, StartedWork>();
  readonly #beforeSetup = new Map<Member, string>();
  #workspace: Workspace | undefined;
  #isInterrupted = false;
  #stopListening = () => {};

  constructor(origin: Project, request: NewWorkspace, parts: Part[], branch: string) {
    this.#origin = origin;
    this.#request = request;
    this.#parts = parts;
    this.#branch = branch;
  }

  get #members() {
    return this.#parts.map(({ member }) => member);
  }

  async fetch(): Promise<void> {
    const fetchOne = async (part: Part) => {
      const { member } = part;
      const fetched = await fetchBranches(member, [this.#branch, ...workspacesOf(member).map(({ branch }) => branch)]);
      if (!fetched?.ok) this.#stale.add(part);
      if (fetched?.ok !== false) return;
      this.notes.push(
        `${member.name} starts from the local ${member.trunk.branch}: ${whyNotFetched(member, fetched)}.`,
      );
    };
    await inTurn(this.#members, () => Promise.all(this.#parts.map(fetchOne)));
  }

  async build(): Promise<Workspace> {
    try {
      const workspace = await inTurn(this.#members, () => this.#checkOut());
      await this.#furnish(workspace);
      for (const started of this.#started.values()) this.notes.push(...(await clearStartedWork(started)));
      return workspace;
    } catch (error) {
      const failure = this.#isInterrupted ? interruption() : asFailure(error);
      if (this.#workspace?.maker) failure.details.push(...(await this.#rollBack(this.#workspace)));
      throw failure;
    } finally {
      this.#stopListening();
    }
  }

  #checkpoint = (): void => {
    if (this.#isInterrupted) throw interruption();
  };

  /** Sets the member's base, and returns the commit to check out. */
  async #chooseStart(part: Part): Promise<string> {
    const { member } = part;
    const refs = await readRefs(sourceOf(member), ['refs/heads', `refs/remotes/${member.trunk.remote}`]);
    refuseTaken(member, this.#request.name, this.#branch, [...refs.keys()]);
    const [fetched, local] = [refs.get(fetchedRef(member.trunk)), refs.get(`refs/heads/${member.trunk.branch}`)];
    const tip = this.#stale.has(part) ? (local ?? fetched) : (fetched ?? local);
    if (!tip) throw new Failure('refused', `${member.name} has no commit on ${member.trunk.branch} yet.`, 'git commit');
    const takesWork = this.#request.fromHere && (!member.isDocs || this.#parts.length === 1);
    const started = takesWork ? await findStartedWork(part) : undefined;
    if (started) this.#started.set(part, started);
    member.base = started?.base ?? tip;
    return started?.head ?? tip;
  }

  async #checkOut(): Promise<Workspace> {
    const [{ name }, branch, members] = [this.#request, this.#branch, this.#members];
    const starts = await Promise.all(this.#parts.map((part) => this.#chooseStart(part)));
    const code = this.#parts.filter(({ member }) => !member.isDocs);
    const id = `${name}-${randomBytes(3).toString('hex')}`;
    // Up to here nothing is made, and Ctrl-C may simply end the process.
    this.#stopListening = onInterrupt(() => {
      this.#isInterrupted = true;
    });
    const holder = { id, name, commonDir: members[0]?.commonDir ?? '' };
    const workspace: Workspace = {
      name,
      id,
      path: members[0]?.root ?? '',
      branch,
      task: undefined,
      ports: await reservePorts(holder, Math.max(1, code.length) * PORTS_PER_REPO),
      members,
      createdAt: new Date().toISOString(),
      maker: process.pid,
    };
    this.#workspace = workspace;
    saveWorkspace(workspace);
    for (const part of code) part.member.variables = variablesOf(workspace, code, part);
    for (const [at, member] of members.entries()) {
      this.#checkpoint();
      await addWorktree(sourceOf(member), { path: member.root, branch, start: starts[at] });
    }
    return workspace;
  }

  async #furnish(workspace: Workspace): Promise<void> {
    const docs = workspace.members.find(({ isDocs }) => isDocs);
    const code = this.#parts.filter(({ member }) => member !== docs);
    for (const [{ member }, started] of this.#started) await copyStartedWork(started, member);
    for (const part of code) {
      const { member, project } = part;
      if (docs) pointAtDocsWorktree(await openRepo(member.root), docs.root);
      member.envFiles = await chooseEnvFiles(member, project.config);
      writeEnvFiles(member, member.source, { ...member.variables, ...databaseStandIn(workspace, part) });
    }
    this.#checkpoint();
    const take = () => takeTask(workspace, this.#origin, this.#request);
    // To claim a given task is to fetch and push.
    const task = await (this.#request.task ? inTurn(workspace.members, take) : take());
    this.notes.push(...task.notes);
    saveWorkspace(workspace);
    for (const part of this.#request.setup ? code : []) {
      this.#beforeSetup.set(part.member, await trackedState(part.member));
      this.#checkpoint();
      this.notes.push(...(await setUpPart(workspace, part, this.#checkpoint)));
    }
    const skipped = this.#request.setup ? [] : await Promise.all(code.map(({ member }) => lackingPackages(member)));
    if (skipped.flat().length > 0)
      this.notes.push('It has no packages yet. Before a check needs them: kernel workspace setup');
    await this.#request.complete(workspace);
    await Promise.all(workspace.members.map((member) => noteMadeFiles(workspace, member)));
    this.#checkpoint();
    workspace.maker = undefined;
    saveWorkspace(workspace);
    task.settle();
  }

  async #rollBack(workspace: Workspace): Promise<string[]> {
    try {
      const kept = await keepEditsSince(workspace, this.#beforeSetup);
      await inTurn(workspace.members, () => dismantle(workspace, { force: true }));
      return ['The workspace was not made.', ...kept];
    } catch (error) {
      return [`Not all could be undone: ${asFailure(error).message}`, 'kernel doctor lists what is left.'];
    }
  }
}

/** Makes a workspace, or after a failure or Ctrl-C nothing at all. */
export async function createWorkspace(project: Project, request: NewWorkspace): Promise<Created> {
  const { name } = request;
  refuseBadName(name);
  const parts = await chooseParts(project, name, request.repos);
  const branch = request.branch ?? `${parts[0]?.project.config.workspace?.branchPrefix ?? ''}${name}`;
  await Promise.all(parts.map((part) => refuseBadBranch(part.project, name, branch)));

  const creation = new Creation(project, request, parts, branch);
  await creation.fetch();
  const cleaned = await cleanUnasked(project.repo);
  return { workspace: await creation.build(), notes: creation.notes, cleaned };
}
