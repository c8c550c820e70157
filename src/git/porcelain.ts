import { Failure } from '../base/failure.ts';
import { thisCommand } from '../base/next.ts';
import { fetchedRef, type Trunk } from './remotes.ts';
import { environmentWithout, type GitPlace, gitFailure, LOCAL_VARIABLES } from './run.ts';

export interface PorcelainOptions {
  /** Stops git once it has printed nothing for this long. */
  silenceMs?: number | undefined;
  signal?: AbortSignal | undefined;
  env?: NodeJS.ProcessEnv;
}

export interface PorcelainResult {
  ok: boolean;
  timedOut: boolean;
  stdout: string;
  /** What git, its hooks and the remote said, without progress meters and passwords. */
  messages: string[];
}

/**
 * `offline`: the remote was not reached. `behind`: a ref there is not where the push expected it.
 * `missing`: the remote has no such ref. `refused`: a hook, the remote or its login said no.
 */
export type Outcome = 'done' | 'offline' | 'behind' | 'missing' | 'refused';
export type Transfer = PorcelainResult & { outcome: Outcome };

const SILENCE_MS = 30_000;
const PROGRESS = /^(?:remote: )?(?:[A-Z][a-z]+ (?:objects|deltas|files):|Delta compression|Total \d)/;
const DENIED =
  /Permission denied|Authentication failed|Host key verification|returned error: 4|could not read Username/;
const UNREACHED =
  /Could not resolve (?:host|proxy)|(?:Failed|Couldn't|unable) to (?:connect|look up)|connect to host|Connection (?:refused|reset|closed|timed out)|Operation timed out|Network is unreachable|No route to host|returned error: 50[234]|does not appear to be a git repository/i;
const MOVED =
  /\((?:stale info|fetch first|non-fast-forward|failed to update ref|already exists|remote ref updated since checkout)\)|cannot lock ref/;

function messagesOf(stderr: string): string[] {
  return stderr
    .replace(/(?<=:\/\/)[^/@\s]+@/g, '')
    .split(/[\r\n]+/)
    .map((line) => line.trimEnd())
    .filter((line) => line && !PROGRESS.test(line));
}

/** Runs git as the user would, with their environment, credentials and hooks. Its failure is an answer. */
export async function tryPorcelain(
  place: GitPlace,
  args: readonly string[],
  { silenceMs, signal, env: extra }: PorcelainOptions = {},
): Promise<PorcelainResult> {
  const { simpleGit } = await import('simple-git');
  const inherited = environmentWithout(LOCAL_VARIABLES.filter((name) => !name.startsWith('GIT_CONFIG_')));
  // LANGUAGE makes git's messages English and, unlike LC_ALL, leaves the hooks' encoding alone.
  const env = { ...inherited, LANGUAGE: 'en', ...extra };
  const silence = new AbortController();
  const abort = signal ? AbortSignal.any([signal, silence.signal]) : silence.signal;
  const timer = silenceMs === undefined ? undefined : setTimeout(() => silence.abort(), silenceMs);
  let result: PorcelainResult | undefined;
  const git = simpleGit({
    baseDir: place.root,
    abort,
    completion: { onClose: true, onExit: false },
    // The library guards a server against its input; this is the user's own environment.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true, allowAbbreviatedOptions: true },
    errors: (_error, { exitCode, stdOut, stdErr }) => {
      const [stdout, stderr] = [Buffer.concat(stdOut).toString(), Buffer.concat(stdErr).toString()];
      result = { ok: exitCode === 0, timedOut: silence.signal.aborted, stdout, messages: messagesOf(stderr) };
      return undefined;
    },
  }).outputHandler((_command, ...[stdout, stderr]) => {
    for (const stream of [stdout, stderr]) {
      stream.on('data', () => timer?.refresh());
      // A stopped git can leave ssh behind, which would hold the pipes open.
      abort.addEventListener('abort', () => (stream as NodeJS.ReadStream).destroy());
    }
  });
  try {
    await git.env(env).raw([...args]);
  } finally {
    clearTimeout(timer);
  }
  if (!result || signal?.aborted) throw new Failure('interrupted', 'Interrupted.', thisCommand());
  return result;
}

/** The same, for a call that must succeed. Returns its stdout. */
export async function porcelain(place: GitPlace, args: readonly string[], options?: PorcelainOptions) {
  const { ok, stdout, messages } = await tryPorcelain(place, args, options);
  if (!ok) throw gitFailure(args, messages.join('\n'));
  return stdout;
}

function outcomeOf({ ok, timedOut, stdout, messages }: PorcelainResult): Outcome {
  if (ok) return 'done';
  if (timedOut) return 'offline';
  const said = [stdout, ...messages].join('\n');
  if (MOVED.test(said)) return 'behind';
  if (said.includes("couldn't find remote ref")) return 'missing';
  // A hook runs only once the remote has answered, and may print anything.
  if (said.includes('failed to push some refs') || DENIED.test(said)) return 'refused';
  return UNREACHED.test(said) ? 'offline' : 'refused';
}

async function transfer(place: GitPlace, args: readonly string[], options: PorcelainOptions): Promise<Transfer> {
  const result = await tryPorcelain(place, args, options);
  return { ...result, outcome: outcomeOf(result) };
}

type TransferOptions = PorcelainOptions & { flags?: readonly string[] };

export function fetch(place: GitPlace, remote: string, refspecs: readonly string[] = [], options?: TransferOptions) {
  // --verbose, because the library waits 50 ms for a git that printed nothing.
  const args = ['fetch', '--verbose', '--progress', ...(options?.flags ?? []), '--end-of-options', remote, ...refspecs];
  return transfer(place, args, { silenceMs: SILENCE_MS, ...options });
}

export function fetchBranch(place: GitPlace, where: Trunk) {
  return fetch(place, where.remote, [`+refs/heads/${where.branch}:${fetchedRef(where)}`]);
}

/** Has no time limit unless given one, because the pre-push hook's checks may be silent for long. */
export function push(place: GitPlace, remote: string, refspecs: readonly string[], options: TransferOptions = {}) {
  const args = ['push', '--porcelain', '--progress', ...(options.flags ?? []), '--end-of-options', remote, ...refspecs];
  return transfer(place, args, options);
}

/** A relative `url` or `folder` starts at the place's root. */
export function clone(place: GitPlace, url: string, folder: string, options?: TransferOptions) {
  const args = ['clone', '--progress', ...(options?.flags ?? []), '--end-of-options', url, folder];
  return transfer(place, args, { silenceMs: SILENCE_MS, ...options });
}

/** Commits exactly these paths as they are on disk, through the hooks. What else is staged stays staged. */
export async function commitPaths(place: GitPlace, paths: readonly string[], message: string): Promise<void> {
  const literal = paths.map((path) => `:(literal)${path}`);
  await porcelain(place, ['add', '--verbose', '--all', '--', ...literal]);
  const { ok, stdout, messages } = await tryPorcelain(place, ['commit', `--message=${message}`, '--', ...literal]);
  if (ok) return;
  const details = messages.length > 0 ? messages : messagesOf(stdout);
  throw new Failure('refused', `git refused the commit in ${place.root}.`, 'git status', details);
}

/** Checks out a new branch that tracks nothing; without `start`, a branch that exists. */
export async function addWorktree(
  place: GitPlace,
  { path, branch, start }: { path: string; branch: string; start?: string | undefined },
  options?: PorcelainOptions,
): Promise<void> {
  const rest = start ? ['--no-track', '-b', branch, '--', path, start] : ['--', path, branch];
  await porcelain(place, ['worktree', 'add', ...rest], options);
}

/** Without `force`, git refuses a worktree with edited or untracked files, and one that is locked. */
export async function removeWorktree(place: GitPlace, path: string, { force = false } = {}): Promise<void> {
  await porcelain(place, ['worktree', 'remove', ...(force ? ['--force', '--force'] : []), '--', path]);
}

/** The branch that the remote itself calls its default, where it answers soon. */
export async function remoteDefaultBranch(place: GitPlace, remote: string): Promise<string | undefined> {
  const options = { silenceMs: 5000, env: { GIT_TERMINAL_PROMPT: '0' } };
  const { stdout } = await tryPorcelain(place, ['ls-remote', '--symref', '--', remote, 'HEAD'], options);
  return /^ref: refs\/heads\/(\S+)/.exec(stdout)?.[1];
}
