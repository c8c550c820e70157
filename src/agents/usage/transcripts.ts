import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { unlessMissing } from '../../base/text.ts';
import { clientHomes } from '../clients.ts';
import { listAt, textAt } from '../json-fields.ts';
import { readJsonLines } from './json-lines.ts';
import { type Opening, skillName, skillsReadBy } from './opening.ts';

interface Transcript {
  client: 'claude' | 'codex';
  path: string;
  size: number;
  changedAt: number;
}

interface Sighting {
  name: string | undefined;
  session: string | undefined;
  id: string | undefined;
  isTyped?: boolean;
}

function transcriptsIn(client: Transcript['client'], folder: string): Transcript[] {
  const names = new Set(unlessMissing(() => readdirSync(folder, { recursive: true, encoding: 'utf8' })));
  const isTranscript = (name: string) =>
    name.endsWith('.jsonl') || (name.endsWith('.jsonl.zst') && !names.has(name.slice(0, -'.zst'.length)));
  return [...names].filter(isTranscript).flatMap((name) => {
    const path = join(folder, name);
    const found = statSync(path, { throwIfNoEntry: false });
    return found?.isFile() ? [{ client, path, size: found.size, changedAt: found.mtimeMs }] : [];
  });
}

/** Oldest first, so that a use belongs to its own session and not to a later copy of it. */
export function findTranscripts(): Transcript[] {
  const { claude, codex } = clientHomes();
  return [
    ...transcriptsIn('claude', join(claude, 'projects')),
    ...['sessions', 'archived_sessions'].flatMap((folder) => transcriptsIn('codex', join(codex, folder))),
  ].sort((a, b) => a.changedAt - b.changedAt);
}

/** A message's own words, without the results of tools. */
function textsOf(message: unknown): string[] {
  const texts = [textAt(message, 'content'), ...listAt(message, 'content').map((part) => textAt(part, 'text'))];
  return texts.filter((text) => text !== undefined);
}

function claudeSightings(line: unknown): Sighting[] {
  const session = textAt(line, 'sessionId');
  const { message } = Object(line);
  if (textAt(line, 'type') === 'user') {
    const names = textsOf(message).map((text) => /<command-name>([^<]*)<\/command-name>/.exec(text)?.[1]);
    return names.map((name) => ({ name, session, id: textAt(line, 'uuid'), isTyped: true }));
  }
  return listAt(message, 'content')
    .filter((part) => textAt(part, 'type') === 'tool_use' && textAt(part, 'name') === 'Skill')
    .map((part) => ({ name: textAt(part, 'input', 'skill'), session, id: textAt(part, 'id') }));
}

/** Codex reads a skill's file, often in several parts, so a skill counts once in a turn. */
function codexReader(): (line: unknown) => Sighting[] {
  let session: string | undefined;
  const inThisTurn = new Set<string | undefined>();
  return (line) => {
    const { payload } = Object(line);
    const kind = textAt(payload, 'type');
    if (textAt(line, 'type') === 'session_meta') session ??= textAt(payload, 'id');
    if (textAt(line, 'type') !== 'response_item') return [];
    let names: (string | undefined)[] = [];
    if (kind === 'message' && textAt(payload, 'role') === 'user') {
      names = textsOf(payload).flatMap((text) => /^\s*<skill>\s*<name>([^<]*)</.exec(text)?.[1] ?? []);
      if (names.length === 0) inThisTurn.clear();
    } else if ((kind === 'function_call' || kind === 'custom_tool_call') && textAt(payload, 'name') !== 'apply_patch') {
      names = skillsReadBy((textAt(payload, 'arguments') ?? textAt(payload, 'input') ?? '').replace(/",\s*"/g, ' '));
    }
    const fresh = names.filter((name) => !inThisTurn.has(name) && inThisTurn.add(name));
    return fresh.map((name) => ({ name, session, id: textAt(payload, 'call_id') }));
  };
}

/** Returns the number of lines that it had to skip. */
export function readTranscript({ client, path, changedAt }: Transcript, onOpening: (opening: Opening) => void): number {
  const [signs, sightingsIn] =
    client === 'claude'
      ? [['"Skill"', 'command-name'], claudeSightings]
      : [['SKILL.md', '"user"', 'session_meta'], codexReader()];
  return readJsonLines(path, signs, (line) => {
    const at = Date.parse(textAt(line, 'timestamp') ?? '') || changedAt;
    for (const { name, session = basename(path).replace(/\..*/, ''), id, isTyped = false } of sightingsIn(line)) {
      const skill = skillName(name);
      if (skill) onOpening({ skill, client, session, id: id ?? `${session} ${at}`, at, isTyped });
    }
  });
}
