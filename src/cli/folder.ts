import { statSync } from 'node:fs';
import { Failure } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { unlessMissing } from '../base/text.ts';

export function requireFolder(typed: string, next: Next): string {
  if (unlessMissing(() => statSync(typed).isDirectory())) return typed;
  throw new Failure('usage', `There is no folder ${typed}.`, next);
}
