import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { isFolder } from '../base/paths.ts';

export function requireFolder(typed: string, next: Next): string {
  if (isFolder(typed)) return typed;
  throw new Failure('usage', `There is no folder ${typed}.`, next);
}
