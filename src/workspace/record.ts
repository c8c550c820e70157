import { join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { isCheckout } from '../base/paths.ts';
import { suggestion } from '../base/suggest.ts';
import { locateRepo } from '../git/locate.ts';
import type { Trunk } from '../git/remotes.ts';
import type { Repo } from '../git/repo.ts';
import type { GitPlace } from '../git/run.ts';
import { linkedDocsPath, readDocsLink } from '../project/docs-link.ts';
import { withLock } from '../store/lock.ts';
import { repoState } from '../store/state.ts';
import type { BlankTask } from './blank-task.ts';
import type { DatabaseRecord } from './database/database.ts';
import type { PortRange } from './ports.ts';

/** One repository's part in a workspace. */
export interface Member {
  /** The repository's name in the project. */
  name: string;
  /** The workspace's worktree of it. */
  root: string;
  /** Its main checkout. */
  source: string;
  commonDir: string;
  trunk: Trunk;
  /** The commit of the default branch that its branch started from. */
  base: string;
  /** A docs repository, which takes direct pushes and gets no request. */
  isDocs: boolean;
  /** Ports, COMPOSE_PROJECT_NAME and the project's `values`. Never the database's URL, which may hold a password. */
  variables: Record<string, string>;
  /** The env files that kernel wrote, from the root. */
  envFiles: string[];
  database?: DatabaseRecord | undefined;
}

export interface Workspace {
  name: string;
  /** Unique on this machine. */
  id: string;
  /** The worktree of its first repository. */
  path: string;
  /** The same in each repository. */
  branch: string;
  task: string | undefined;
  /** Who claimed the task. */
  holder?: string;
  blankTask?: BlankTask;
  ports: PortRange;
  /** A docs repository comes last. */
  members: Member[];
  createdAt: string;
  /** The pid of `workspace new`, until that is done. */
  maker?: number | undefined;
}

type Holder = Pick<Repo, 'commonDir'>;

/** hooks/shim.sh looks into this folder too. */
const GROUP = 'workspaces';
// Whoever holds the lock may be fetching or checking out a large repository, with others in line.
const PATIENCE_MS = 15 * 60_000;

/** Each of its repositories keeps the whole record, so that any of them finds it without a search. */
export function saveWorkspace(workspace: Workspace): void {
  for (const member of workspace.members) repoState(member).write(`${GROUP}/${workspace.name}`, workspace);
}

export function forgetWorkspace({ name, members }: Workspace): void {
  for (const member of members) repoState(member).delete(`${GROUP}/${name}`);
}

/** A copy of a repository has the original's records, and must not act on them. */
export function workspacesOf(repo: Holder): Workspace[] {
  return repoState(repo)
    .readAll<Workspace>(GROUP)
    .filter(({ members }) => members.some(({ commonDir }) => commonDir === repo.commonDir));
}

/** With those of the project's other repositories, of which its docs repository is always a part. */
export function projectWorkspaces(repo: Repo): Workspace[] {
  const link = readDocsLink(repo);
  const path = link && linkedDocsPath(repo, link);
  const docs = path ? locateRepo(path) : undefined;
  const own = workspacesOf(repo);
  const others = docs ? workspacesOf(docs).filter(({ id }) => !own.some((one) => one.id === id)) : [];
  return [...own, ...others];
}

/** The workspace that this worktree belongs to. It costs no git call. */
export function currentWorkspace(repo: Holder & Pick<Repo, 'root'>): Workspace | undefined {
  return workspacesOf(repo).find((workspace) => memberAt(workspace, repo));
}

export function memberAt({ members }: Workspace, { root }: Pick<Repo, 'root'>): Member | undefined {
  return members.find((member) => member.root === root);
}

/** Where git answers about a member's branch, whether or not its worktree exists. */
export function sourceOf({ source }: Pick<Member, 'source'>): GitPlace {
  return { root: source };
}

/** Git's own commands trip over a worktree that another is adding or removing, so these take turns. */
export function inTurn<T>(members: readonly Holder[], work: () => Promise<T>): Promise<T> {
  return withLock(join(members.at(-1)?.commonDir ?? '', 'kernel-workspaces'), work, PATIENCE_MS);
}

/** The workspace with this name, or without a name the current one. */
export function requireWorkspace(repo: Repo, name: string | undefined): Workspace {
  const all = projectWorkspaces(repo);
  const found = all.find((one) => (name ? one.name.toLowerCase() === name.toLowerCase() : memberAt(one, repo)));
  if (found) return found;
  const names = all.map((workspace) => workspace.name);
  const cause = name
    ? `There is no workspace "${name}".${suggestion(name, names)}`
    : 'This folder is not a workspace, and none was named.';
  throw new Failure('usage', cause, all.length > 0 ? 'kernel workspace list' : 'kernel workspace new <name>');
}

/** The named repository's worktree, or else that of the repository that the command was given in, or the first. */
export function requireMember({ name, members }: Workspace, repo: Holder, wanted?: string): Member {
  const member = wanted
    ? members.find((one) => one.name === wanted)
    : (members.find((one) => one.commonDir === repo.commonDir) ?? members[0]);
  if (!member) {
    const names = members.map((one) => one.name);
    const cause = `${name} has no repository "${wanted}".${suggestion(wanted ?? '', names)}`;
    throw new Failure('usage', cause, `kernel workspace resume ${name}`);
  }
  if (isCheckout(member.root)) return member;
  throw new Failure('unavailable', `The folder ${member.root} is gone.`, 'kernel doctor');
}
