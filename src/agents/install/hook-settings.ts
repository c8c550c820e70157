import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { Failure } from '../../base/failure.ts';
import { fingerprint } from '../../base/hash.ts';
import { retryAfter } from '../../base/next.ts';
import { formatJson, setJsonValue } from '../../project/edit-json.ts';
import type { Client } from '../clients.ts';
import { listAt, objectAt } from '../json-fields.ts';

/** Codex asks a person to approve a hook again whenever its definition changes, so this stays as it is. */
const COMMAND = 'kernel guard';
const CALLS_GUARD = /\bkernel[\w.-]*\W{0,2} guard\b/;

const nested = (timeout: number, matcher?: string) => ({
  matcher,
  hooks: [{ type: 'command', command: COMMAND, timeout }],
});
const flat = (timeout: number, matcher?: string) => ({ command: COMMAND, matcher, timeout });

export interface HookSettings {
  /** The keys that the file needs besides `hooks`. */
  required: object;
  entries: Record<string, object>;
}

export const HOOK_SETTINGS: Record<Client, HookSettings> = {
  claude: {
    required: {},
    entries: {
      PreToolUse: nested(10, 'Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit|Skill'),
      UserPromptExpansion: nested(10),
      SessionStart: nested(30),
      Stop: nested(60),
    },
  },
  codex: {
    required: {},
    entries: { PreToolUse: nested(10, 'Bash|apply_patch'), SessionStart: nested(30), Stop: nested(60) },
  },
  cursor: {
    required: { version: 1 },
    entries: {
      beforeShellExecution: flat(10),
      preToolUse: flat(10, 'Write|Delete'),
      postToolUse: flat(30, 'Shell|Read'),
      sessionStart: flat(30),
      preCompact: flat(10),
      stop: flat(60),
    },
  },
};

function parseSettings(text: string, path: string): Record<string, unknown> {
  const broken = (cause: string) =>
    new Failure('usage', `${path} ${cause}, so nothing was written.`, retryAfter(`mend ${path}`));
  if (text.includes('\0')) throw broken('is saved as UTF-16 and not as UTF-8');
  const errors: ParseError[] = [];
  // A client that rejects a comment or a trailing comma would drop the guard along with the file.
  const settings = objectAt(parse(text, errors, { disallowComments: true }));
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw broken(`is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`);
  }
  if (!settings) throw broken('does not hold a JSON object');
  const hooks = 'hooks' in settings ? objectAt(settings, 'hooks') : {};
  if (!hooks || !Object.values(hooks).every(Array.isArray)) throw broken('has "hooks" that are not lists by event');
  return settings;
}

/**
 * Adds the guard to each event that lacks it, and leaves the rest of the text alone. `written` has the fingerprints of
 * the entries that kernel wrote before: only those are refreshed or taken out.
 */
export function mergeHooks(
  saved: string | undefined,
  path: string,
  wanted: HookSettings,
  written: readonly string[],
): string {
  if (!saved?.trim()) {
    const hooks = Object.fromEntries(Object.entries(wanted.entries).map(([event, entry]) => [event, [entry]]));
    return formatJson({ ...wanted.required, hooks });
  }
  const settings = parseSettings(saved, path);
  let text = saved;
  for (const [key, value] of Object.entries(wanted.required))
    if (!(key in settings)) text = setJsonValue(text, [key], value);
  for (const event of new Set([...Object.keys(wanted.entries), ...Object.keys(objectAt(settings, 'hooks') ?? {})])) {
    const [entry, present] = [wanted.entries[event], listAt(settings, 'hooks', event)];
    const own = present.findIndex((other) => written.includes(entryPrint(event, other)));
    if (own >= 0 && entryPrint(event, present[own]) !== entryPrint(event, entry)) {
      const list = present.flatMap((other, at) => (at === own ? (entry ?? []) : [other]));
      text = setJsonValue(text, ['hooks', event], list.length > 0 ? list : undefined);
    } else if (entry && !CALLS_GUARD.test(JSON.stringify(present))) {
      text = setJsonValue(text, ['hooks', event, -1], entry);
    }
  }
  return text;
}

export function entryPrint(event: string, entry: unknown): string {
  return fingerprint([event, entry]).slice(0, 16);
}
