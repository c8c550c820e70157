import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { errorCode, Failure } from './failure.ts';
import { thisCommand } from './next.ts';
import { readText } from './text.ts';

export interface ShellRequest {
  /** Shell text. It reads `args` as "$@", so they are never parsed as shell. */
  command: string;
  args?: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** A file descriptor for both stdout and stderr. */
  output: number;
  timeoutMs?: number;
  /** Stops the command early. */
  signal?: AbortSignal;
}

export interface ShellResult {
  /** Null when a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
}

const IS_WINDOWS = process.platform === 'win32';
const GRACE_MS = 2000;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

// The watcher reads a pipe that only kernel holds open, so the command's group ends even when kernel gets SIGKILL.
const WATCHED =
  'exec 3<&0 </dev/null; (trap "" TERM; read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec sh -c "$0" sh "$@" 3<&-';

const interrupters = new Set<() => void>();

function interruptAll(): void {
  for (const interrupt of interrupters) interrupt();
}

/** Calls `interrupt` on Ctrl-C and its kin, in place of ending the process, until the returned function is called. */
export function onInterrupt(interrupt: () => void): () => void {
  if (interrupters.size === 0) for (const signal of SIGNALS) process.on(signal, interruptAll);
  interrupters.add(interrupt);
  return () => {
    interrupters.delete(interrupt);
    if (interrupters.size === 0) for (const signal of SIGNALS) process.off(signal, interruptAll);
  };
}

export function interruption(): Failure {
  return new Failure('interrupted', 'Interrupted.', thisCommand());
}

function signalGroup({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-pid, signal);
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // The group has ended already.
  }
}

/** Runs a command in a process group of its own, of which nothing outlives the call. Ctrl-C makes it throw. */
export function runShell({ command, args = [], cwd, env, output, timeoutMs, signal }: ShellRequest) {
  return new Promise<ShellResult>((resolve, reject) => {
    const child = spawn('sh', ['-c', ...(IS_WINDOWS ? [command, 'sh'] : [WATCHED, command]), ...args], {
      cwd,
      env,
      stdio: [IS_WINDOWS ? 'ignore' : 'pipe', output, output],
      detached: !IS_WINDOWS,
      windowsHide: true,
    });
    const timers: NodeJS.Timeout[] = [];
    let stoppedBy: 'timeout' | 'interrupt' | 'caller' | undefined;
    const stop = (cause: typeof stoppedBy) => {
      stoppedBy ??= cause;
      signalGroup(child, 'SIGTERM');
      timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), GRACE_MS));
    };
    const abort = () => stop('caller');
    const stopListening = onInterrupt(() => stop('interrupt'));
    signal?.addEventListener('abort', abort);
    if (timeoutMs !== undefined) timers.push(setTimeout(() => stop('timeout'), timeoutMs));

    const cleanUp = () => {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      stopListening();
      signalGroup(child, 'SIGKILL');
    };
    child.on('error', (error) => {
      cleanUp();
      reject(new Failure('environment', `sh could not be started in ${cwd}.`, 'kernel doctor', [error.message]));
    });
    child.on('exit', (exitCode) => {
      cleanUp();
      if (stoppedBy === 'interrupt') reject(interruption());
      else resolve({ exitCode, timedOut: stoppedBy === 'timeout' });
    });
  });
}

export function isRunning(pid: number): boolean {
  try {
    // In a container without an init, a killed process stays listed as a zombie.
    return process.kill(pid, 0) && !/\) Z /.test(readText(`/proc/${pid}/stat`) ?? '');
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
