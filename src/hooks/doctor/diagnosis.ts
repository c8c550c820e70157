import type { Next } from '../../base/next.ts';

export interface Diagnosis {
  /** A note is worth knowing and leaves the exit code alone. */
  status: 'ok' | 'note' | 'problem' | 'fixed';
  message: string;
  next?: Next;
  fix?: () => unknown;
}

export const FIX_COMMAND = 'kernel doctor --fix';

export function ok(message: string): Diagnosis {
  return { status: 'ok', message };
}

export function problem(message: string, next: Next): Diagnosis {
  return { status: 'problem', message, next };
}

export function fixable(message: string, fix: () => unknown): Diagnosis {
  return { status: 'problem', message, next: FIX_COMMAND, fix };
}
