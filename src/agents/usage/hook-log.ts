import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { machineStateDir } from '../../store/files.ts';
import type { HookEvent } from '../guard/event.ts';
import { type Opening, skillName, skillsInPaths, skillsReadBy } from './opening.ts';

export const USAGE_FORMAT = 1;

export function hookLogPath(): string {
  return join(machineStateDir(), 'usage', 'hooks.jsonl');
}

function skillsOpened({ client, skill, command = '', read = '' }: HookEvent): string[] {
  const named = skillName(skill);
  if (named) return [named];
  // Claude Code has a tool for skills, so there a read of the file is somebody's editing.
  return client === 'claude' ? [] : [...skillsReadBy(command), ...skillsInPaths(read)];
}

/** One short line each, appended, so that hooks running side by side need no lock. */
export function logOpenings(event: HookEvent): void {
  const { client, session, moment } = event;
  const at = Date.now();
  const id = event.id ?? `${session} ${at}`;
  for (const skill of skillsOpened(event)) {
    const opening: Opening = { skill, client, session, id, at, isTyped: moment === 'typed' };
    try {
      mkdirSync(dirname(hookLogPath()), { recursive: true });
      appendFileSync(hookLogPath(), `${JSON.stringify({ format: USAGE_FORMAT, ...opening })}\n`, { mode: 0o600 });
    } catch {
      // A count is not worth holding the agent up for, and the transcript has it too.
    }
  }
}
