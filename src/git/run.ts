import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { deniedWrite, errorCode, Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { lines } from '../base/text.ts';

/** Where git runs. With `gitDir` given, git does no discovery of its own. */
export interface GitPlace {
  root: string;
  gitDir?: string;
  /** Variables for every call in this place. */
  env?: NodeJS.ProcessEnv;
}

export interface GitOptions {
  input?: string | Uint8Array;
  /** An index file other than the worktree's own. */
  index?: string;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** What `git rev-parse --local-env-vars` prints, from git 2.39 on. */
export const LOCAL_VARIABLES = [
  'GIT_ALTERNATE_OBJECT_DIRECTORIES',
  'GIT_COMMON_DIR',
  'GIT_CONFIG',
  'GIT_CONFIG_COUNT',
  'GIT_CONFIG_PARAMETERS',
  'GIT_DIR',
  'GIT_GRAFT_FILE',
  'GIT_IMPLICIT_WORK_TREE',
  'GIT_INDEX_FILE',
  'GIT_INTERNAL_SUPER_PREFIX',
  'GIT_NO_REPLACE_OBJECTS',
  'GIT_OBJECT_DIRECTORY',
  'GIT_PREFIX',
  'GIT_REPLACE_REF_BASE',
  'GIT_SHALLOW_FILE',
  'GIT_WORK_TREE',
];

export function environmentWithout(names: readonly string[]): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !names.includes(name)));
}

// Settings given with `git -c` stay, since safe.directory may be among them.
const MISLEADING = [
  ...LOCAL_VARIABLES.filter((name) => !name.startsWith('GIT_CONFIG_')),
  'GIT_DIFF_OPTS',
  'GIT_GLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
];
const PREDICTABLE = { LC_ALL: 'C', GIT_NO_REPLACE_OBJECTS: '1', GIT_LITERAL_PATHSPECS: '1', GIT_OPTIONAL_LOCKS: '0' };

/** Starts git for plumbing: in English, with literal paths, and blind to the variables of a hook's caller. */
export function startGit(place: GitPlace, args: readonly string[], options: GitOptions = {}) {
  const location = place.gitDir ? [`--git-dir=${place.gitDir}`, `--work-tree=${place.root}`] : [];
  const env = {
    ...environmentWithout(MISLEADING),
    ...PREDICTABLE,
    GIT_INDEX_FILE: options.index,
    ...place.env,
    ...options.env,
  };
  const child = spawn('git', [...location, ...args], {
    cwd: place.root,
    env,
    windowsHide: true,
    signal: options.signal,
  });
  // Git may exit before it has read its input; its status tells the story.
  child.stdin.on('error', () => {}).end(options.input);
  const errors: Buffer[] = [];
  child.stderr.on('data', (chunk) => errors.push(chunk));
  const finished = new Promise<Omit<GitResult, 'stdout'>>((resolve, reject) => {
    child.on('close', (status) => resolve({ status: status ?? 128, stderr: Buffer.concat(errors).toString() }));
    child.on('error', (error) => {
      if (errorCode(error) !== 'ENOENT') return reject(error);
      reject(
        new Failure(
          'environment',
          `git could not be started in ${place.root}.`,
          retryAfter('install git 2.39 or later'),
        ),
      );
    });
  });
  return { stdout: child.stdout, finished };
}

/** For a call whose failure is an answer. */
export async function tryGit(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<GitResult> {
  const { stdout, finished } = startGit(place, args, options);
  const chunks: Buffer[] = [];
  stdout.on('data', (chunk) => chunks.push(chunk));
  return { ...(await finished), stdout: Buffer.concat(chunks) };
}

const HELD_LOCK = /Unable to create '(.*\.lock)': File exists/;
const LOCK_WAITS_MS = [20, 50, 100, 200, 400, 800];

export function gitFailure(args: readonly string[], stderr: string): Failure {
  const lock = HELD_LOCK.exec(stderr)?.[1];
  if (lock) return new Failure('unavailable', `Another process holds ${lock}.`, retryAfter('let it finish'));
  const denied = /'([^']+)': (?:Permission denied|Read-only file system|Operation not permitted)/.exec(stderr)?.[1];
  if (denied) return deniedWrite(denied);
  if (/insufficient permission|Read-only file system/.test(stderr)) return deniedWrite("the repository's .git folder");
  const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-'));
  return new Failure('environment', `git ${command} failed.`, 'kernel doctor', lines(stderr).slice(0, 10));
}

/** Waits a moment for a lock that another git holds, and throws on any other failure. */
export async function gitBytes(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<Buffer> {
  for (let attempt = 0; ; attempt++) {
    const { status, stdout, stderr } = await tryGit(place, args, options);
    if (status === 0) return stdout;
    const wait = LOCK_WAITS_MS[attempt];
    if (wait === undefined || !HELD_LOCK.test(stderr)) throw gitFailure(args, stderr);
    await sleep(wait);
  }
}

/** Git's output, without its last newline. */
export async function git(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(place, args, options)).toString().replace(/\n$/, '');
}

/** Git's output, or undefined where it fails. */
export async function askGit(place: GitPlace, args: readonly string[], options?: GitOptions) {
  const { status, stdout } = await tryGit(place, args, options);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** The fields of `-z` output. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1);
}
