import { get } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../base/failure.ts';
import { runShell, type ShellResult } from '../base/shell.ts';
import { checkEnvironment } from '../gate/check-environment.ts';
import { CheckLog } from '../gate/check-log.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { CAPTURE_COMMAND } from './store.ts';

const POLL_MS = 50;
/** What a server says while it still builds. */
const NOT_YET = [502, 503];

// npm ends at once when it is told to stop, and the server below it would be killed before it has cleaned up. This
// shell ends only when the last process has closed the output, and then with the command's exit code.
const UNTIL_ALL_HAVE_ENDED = `trap : TERM; exec 4>&1
status=$({ { sh -c "$1" 2>&1; echo $? >&3; } | (trap "" TERM; cat >&4); } 3>&1); exit $status`;

/** A program of the project did not do its part, so its version of the app cannot be photographed. */
export class NotServed extends Failure {
  constructor(cause: string, log: string[], mend = 'mend it') {
    super('refused', cause, `${mend}, then: ${CAPTURE_COMMAND}`, log);
  }
}

export interface Launch {
  /** As the subject of a sentence. */
  title: string;
  command: string;
  repo: Repo;
  /** The scratch checkout. */
  root: string;
  cwd?: string;
  variables: Record<string, string>;
  signal: AbortSignal;
}

function answers(address: URL, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    get(address, { agent: false, signal }, (response) => {
      resolve(!NOT_YET.includes(response.statusCode ?? 0));
      response.destroy();
    }).on('error', () => resolve(false));
  });
}

/** A command in a scratch checkout, with its log. Call `stop` when done. */
export class Program {
  readonly title: string;
  readonly #launch: Launch;
  readonly #log: CheckLog;
  readonly #stopper = new AbortController();
  readonly #ended = new AbortController();
  readonly #run: Promise<ShellResult>;

  constructor(launch: Launch) {
    const { title, command, repo, root, cwd = '.', variables, signal } = launch;
    this.title = title;
    this.#launch = launch;
    signal.throwIfAborted();
    this.#log = new CheckLog(join(repoState(repo).folder, 'logs'), 'visual');
    // BROWSER keeps a dev server from opening a window.
    const env = { ...checkEnvironment({ run: command, cwd }, repo.root, root), ...variables, BROWSER: 'none' };
    this.#run = runShell({
      command: UNTIL_ALL_HAVE_ENDED,
      args: [command],
      cwd: join(root, cwd),
      env,
      output: this.#log.descriptor,
      signal: this.#stopper.signal,
    });
    this.#run.catch(() => {}).finally(() => this.#ended.abort());
  }

  /** The end of its output, naming the worktree's files and not their twins in the scratch checkout. */
  log(): string[] {
    const { root, repo } = this.#launch;
    return [...this.#log.tail().map((line) => line.replaceAll(root, () => repo.root)), `Full log: ${this.#log.path}`];
  }

  async succeeds(): Promise<void> {
    const { exitCode } = await this.#run;
    if (exitCode !== 0) throw new NotServed(`${this.title} failed with exit code ${exitCode}.`, this.log());
  }

  async answersAt(address: URL, timeoutMs: number): Promise<void> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), timeoutMs);
    this.#ended.signal.addEventListener('abort', () => patience.abort());
    let hasAnswered = false;
    while (!hasAnswered && !patience.signal.aborted && !this.#ended.signal.aborted) {
      hasAnswered = await answers(address, patience.signal);
      if (!hasAnswered) await sleep(POLL_MS);
    }
    clearTimeout(timer);
    await this.stillRuns();
    if (hasAnswered) return;
    const cause = `${this.title} did not answer on port ${address.port} within ${timeoutMs / 1000} s.`;
    throw new NotServed(cause, this.log(), 'make it listen on $PORT, or raise visual.timeout');
  }

  async stillRuns(): Promise<void> {
    if (!this.#ended.signal.aborted) return;
    const { exitCode } = await this.#run;
    throw new NotServed(`${this.title} stopped by itself, with exit code ${exitCode}.`, this.log());
  }

  async stop(): Promise<void> {
    this.#stopper.abort();
    await this.#run.catch(() => {});
    this.#log.close();
  }
}
