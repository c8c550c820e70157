import { type Next, retryAfter } from './next.ts';

export const EXIT = {
  done: 0,
  refused: 1,
  usage: 2,
  unavailable: 4,
  diverged: 6,
  findings: 8,
  environment: 9,
  interrupted: 130,
} as const;

export type FailureKind = Exclude<keyof typeof EXIT, 'done'>;

/** Anything that stops a command: its cause, the evidence, and the command to run next. */
export class Failure extends Error {
  readonly kind: FailureKind;
  readonly next: Next;
  readonly details: string[];

  constructor(kind: FailureKind, cause: string, next: Next, details: string[] = []) {
    super(cause);
    this.kind = kind;
    this.next = next;
    this.details = details;
  }
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function deniedWrite(path: string): Failure {
  return new Failure('environment', `Access to ${path} was denied.`, retryAfter('allow writes there'), [
    "In an agent's sandbox the setting is sandbox_workspace_write.writable_roots (Codex),",
    'sandbox.filesystem.allowWrite (Claude Code) or additionalReadwritePaths (Cursor).',
  ]);
}

/** `what` is stored in a format that this version does not know. */
export function newerKernel(what: string): Failure {
  return new Failure('environment', `${what} was written by a newer kernel.`, retryAfter('upgrade kernel'));
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const { code, path, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (path && !syscall?.startsWith('spawn') && (code === 'EACCES' || code === 'EPERM' || code === 'EROFS')) {
    return deniedWrite(path);
  }
  const cause = error instanceof Error ? error.message : String(error);
  const trace = process.env.KERNEL_DEBUG && error instanceof Error ? (error.stack?.split('\n') ?? []) : [];
  return new Failure('environment', `Unexpected error: ${cause}`, 'kernel doctor', trace);
}
