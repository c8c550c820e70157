import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { runShell, type ShellResult } from '../base/shell.ts';
import type { Change } from '../git/change.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { checkEnvironment } from './check-environment.ts';
import { CheckLog } from './check-log.ts';
import type { CheckResult } from './gate.ts';
import { type PlannedCommand, takesFiles } from './plan.ts';
import type { Receipt } from './receipts.ts';

export type Execution = CheckResult & { receipt: Receipt };

export const NOT_FOUND_EXIT = 127;
export const WOULD_REWRITE = 'would rewrite';
const DEFAULT_TIMEOUT_SECONDS = 600;
// npm and its kin join all arguments into one, which Linux limits to 128 KiB and cmd.exe to 8,191 characters.
const ARGUMENT_BYTES = process.platform === 'win32' ? 7000 : 100_000;

function argumentLists({ config, files = [] }: PlannedCommand): string[][] {
  if (!takesFiles(config)) return [[]];
  const lists: string[][] = [];
  let room = 0;
  for (const path of files) {
    const relative = config.cwd ? posix.relative(posix.join('/', config.cwd), `/${path}`) : path;
    // To many tools a first character such as - or @ makes an option.
    const argument = /^[-@+!#:]/.test(relative) ? `./${relative}` : relative;
    const size = Buffer.byteLength(argument) + 3;
    if (size > room) {
      lists.push([]);
      room = ARGUMENT_BYTES;
    }
    lists.at(-1)?.push(argument);
    room -= size;
  }
  return lists;
}

function whyFailed({ exitCode, timedOut }: ShellResult, seconds: number): string | undefined {
  if (timedOut) return `timed out after ${seconds} s`;
  if (exitCode === NOT_FOUND_EXIT) return 'could not find a program that it runs (exit code 127)';
  if (exitCode === null) return 'was ended by a signal';
  return exitCode === 0 ? undefined : `failed with exit code ${exitCode}`;
}

/** Runs a command in `root`, a folder that holds the change's tree. */
export async function execute(repo: Repo, command: PlannedCommand, change: Change, root: string): Promise<Execution> {
  const { name, config, files } = command;
  const seconds = config.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const cwd = join(root, config.cwd ?? '.');
  const log = new CheckLog(join(repoState(repo).folder, 'logs'), name);
  const request = {
    command: config.run.replace(/(["']?)\{files\}\1/g, () => '"$@"'),
    cwd,
    env: checkEnvironment(config, repo.root, root),
    output: log.descriptor,
  };
  const startedAt = Date.now();
  try {
    let reason = existsSync(cwd) ? undefined : `has no folder ${config.cwd} to start in`;
    let exitCode: number | null = null;
    for (const args of argumentLists(command)) {
      if (reason) break;
      const result = await runShell({
        ...request,
        args,
        timeoutMs: Math.max(1, startedAt + seconds * 1000 - Date.now()),
      });
      [exitCode, reason] = [result.exitCode, whyFailed(result, seconds)];
    }
    const receipt: Receipt = {
      check: name,
      command: config.run,
      tree: change.tree,
      files,
      branch: change.branch,
      passed: !reason,
      exitCode,
      reason,
      durationMs: Date.now() - startedAt,
      outputHash: log.hash(),
      log: log.path,
      at: new Date(startedAt).toISOString(),
    };
    if (!reason) return { name, kind: 'command', status: 'passed', receipt };
    // The reader should open the file in the worktree, not its twin in the scratch checkout.
    const output = log.tail().map((line) => line.replaceAll(root, () => repo.root));
    const failedOnCopy = root !== repo.root && !config.fix;
    return { name, kind: 'command', status: 'failed', receipt, reason, output, failedOnCopy };
  } finally {
    log.close();
  }
}

/** For a run that exited well and still is no pass. */
export function failedAfterAll(execution: Execution, reason: string): Execution {
  return { ...execution, status: 'failed', reason, receipt: { ...execution.receipt, passed: false, reason } };
}
