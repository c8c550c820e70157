import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import { lines, readText } from '../base/text.ts';
import { askGit, type GitPlace, tryGit } from './run.ts';

/** One worktree of a repository. All paths are absolute. */
export interface Repo extends GitPlace {
  /** This worktree's own git dir. */
  gitDir: string;
  /** The git dir that all worktrees share. */
  commonDir: string;
  /** The commit at HEAD when the repository was opened; undefined before the first commit. */
  head: string | undefined;
  /** Undefined on a detached HEAD. */
  branch: string | undefined;
  objectFormat: string;
  emptyTree: string;
}

const EMPTY_SHA1_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const EMPTY_SHA256_TREE = '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321';

/** Finds the worktree around `cwd`. A hook passes `env`, in which git has named its repository. */
export async function openRepo(cwd: string, env?: NodeJS.ProcessEnv): Promise<Repo> {
  if (!existsSync(cwd))
    throw new Failure('usage', `There is no folder ${cwd}.`, 'kernel -C <a folder of the repository>');
  const facts = ['--show-toplevel', '--git-dir', '--git-common-dir', '--show-object-format'];
  const args = ['rev-parse', '--path-format=absolute', ...facts, '--revs-only', 'HEAD', '--symbolic-full-name', 'HEAD'];
  const { status, stdout, stderr } = await tryGit({ root: cwd }, args, { env });
  const [root, gitDir, commonDir, objectFormat, head, headRef] = lines(stdout.toString());
  if (status !== 0 || !root || !gitDir || !commonDir || !objectFormat) {
    if (stderr.includes('not a git repository')) {
      throw new Failure('environment', `${cwd} is not in a git repository.`, 'git init');
    }
    throw new Failure('environment', `git finds no working tree at ${cwd}.`, 'git status', lines(stderr));
  }
  const ref = head ? headRef : await askGit({ root, gitDir }, ['symbolic-ref', 'HEAD']);
  return {
    root: resolve(root),
    gitDir: resolve(gitDir),
    commonDir: resolve(commonDir),
    head,
    branch: branchOfRef(ref ?? ''),
    objectFormat,
    emptyTree: objectFormat === 'sha256' ? EMPTY_SHA256_TREE : EMPTY_SHA1_TREE,
  };
}

/** The main worktree's folder, or this one's where the git dir lies apart from any. */
export function mainRoot({ commonDir, root }: Repo): string {
  return basename(commonDir) === '.git' ? dirname(commonDir) : root;
}

export function branchOfRef(ref: string): string | undefined {
  return ref.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : undefined;
}

/** The parents that the next commit will have. */
export function nextParents(repo: Repo): string[] {
  return [...(repo.head ? [repo.head] : []), ...lines(readText(join(repo.gitDir, 'MERGE_HEAD')) ?? '')];
}

/** The commits at which a shallow clone's history ends; none in a full clone. */
export function cutOffCommits(repo: Repo): Set<string> {
  return new Set(lines(readText(join(repo.commonDir, 'shallow')) ?? ''));
}

export function isNullOid(oid: string): boolean {
  return /^0+$/.test(oid);
}

export function shortOid(oid: string): string {
  return oid.slice(0, 8);
}

/** The local branch that a revision names, where it names one. */
export async function branchNamed(repo: Repo, revision: string): Promise<string | undefined> {
  return branchOfRef(
    (await askGit(repo, ['rev-parse', '--verify', '--symbolic-full-name', '--end-of-options', revision])) ?? '',
  );
}
