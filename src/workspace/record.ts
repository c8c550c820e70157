import { Failure } from '../base/failure.ts';
import { suggestion } from '../base/suggest.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import type { PortRange } from './ports.ts';

/** One repository's part in a workspace. */
export interface Member {
  /** The repository's name in the project. */
  name: string;
  /** The workspace's worktree of it. */
  root: string;
  /** The checkout that it was made from. */
  source: string;
  commonDir: string;
  /** The commit that its branch started at. */
  base: string;
  /** A docs repository, which takes direct pushes and gets no request. */
  isDocs: boolean;
  /** Ports, COMPOSE_PROJECT_NAME and the project's `values`. Never the database's URL, which may hold a password. */
  variables: Record<string, string>;
  /** The env files that kernel wrote, each with the hash of what it wrote. */
  envFiles: Record<string, string>;
}

export interface Workspace {
  name: string;
  /** Unique on this machine, and fit to name a database or a Compose project. */
  id: string;
  /** The worktree, or the folder of all worktrees where there are several. */
  path: string;
  /** The same in each repository. */
  branch: string;
  task: string | undefined;
  ports: PortRange;
  members: Member[];
  createdAt: string;
}

type Holder = Pick<Repo, 'commonDir'>;

/** hooks/shim.sh looks into this folder too. */
const GROUP = 'workspaces';

/** Each of its repositories keeps the whole record, so that any of them finds it without a search. */
export function saveWorkspace(workspace: Workspace): void {
  for (const member of workspace.members) repoState(member).write(`${GROUP}/${workspace.name}`, workspace);
}

export function forgetWorkspace({ name, members }: Workspace): void {
  for (const member of members) repoState(member).delete(`${GROUP}/${name}`);
}

export function workspacesOf(repo: Holder): Workspace[] {
  return repoState(repo).readAll(GROUP);
}

/** The workspace that this worktree belongs to. It costs no git call. */
export function currentWorkspace(repo: Holder & Pick<Repo, 'root'>): Workspace | undefined {
  return workspacesOf(repo).find((workspace) => memberAt(workspace, repo));
}

export function memberAt({ members }: Workspace, { root }: Pick<Repo, 'root'>): Member | undefined {
  return members.find((member) => member.root === root);
}

/** The workspace with this name, or without a name the current one. */
export function requireWorkspace(repo: Repo, name: string | undefined): Workspace {
  const all = workspacesOf(repo);
  const found = name === undefined ? currentWorkspace(repo) : all.find((workspace) => workspace.name === name);
  if (found) return found;
  const names = all.map((workspace) => workspace.name);
  const cause = name === undefined ? 'This folder is not a workspace' : `There is no workspace "${name}"`;
  const next = all.length > 0 ? 'kernel workspace list' : 'kernel workspace new <name>';
  throw new Failure('usage', `${cause}.${name === undefined ? '' : suggestion(name, names)}`, next);
}
