import { fingerprint } from '../../base/hash.ts';
import { suggestion } from '../../base/suggest.ts';
import { type FieldValue, formatSheet, readAnySheet, readPlainSheet, type Sheet, snakeCase } from './fields.ts';
import { type AdrFields, FIELDS, readFields, type TaskFields } from './schema.ts';

export const FORMAT = 1;
export const NEWER_FORMAT = 'A newer kernel wrote it; upgrade kernel.';
export const ID = /^(?:task|adr)-[0-9a-f]{12}$/;

/** The fields that are lists which people amend. */
export const LISTS = ['scope', 'criteria', 'verify', 'blockedBy', 'supersedes', 'enforcedBy'] as const;

export type ItemType = keyof typeof FIELDS;

export interface Problem {
  kind: 'parsing' | 'round-trip' | 'reference' | 'frozen' | 'claim' | 'status';
  path: string;
  message: string;
}

interface Filed {
  /** Absolute. */
  path: string;
  body: string;
  /** What is wrong with a file that could still be read. */
  flaws: Problem[];
}

export type Task = TaskFields & Filed & { type: 'task' };
export type Adr = AdrFields & Filed & { type: 'adr' };
export type Item = Task | Adr;

export const typeOfId = (itemId: string): ItemType => (itemId.startsWith('adr-') ? 'adr' : 'task');

/** Ties a finished task's status to its criteria and evidence, so that an edit of any of them shows. */
export function digestOf({ id, status, criteria, verify, finishedBy, reason, evidence }: Task): string {
  return fingerprint([id, status, criteria, verify, finishedBy, reason, evidence]);
}

/** A task that no command finished counts as open, and so unblocks nothing. */
function withTrueStatus(task: Task): Task {
  if (task.status === 'open' ? !task.digest : task.digest === digestOf(task)) return task;
  const message = `The status "${task.status}", or what it rests on, was edited by hand. The task counts as open.`;
  return { ...task, status: 'open', flaws: [...task.flaws, { kind: 'status', path: task.path, message }] };
}

export function formatFault({ format }: Sheet['fields']): string | undefined {
  if (format === String(FORMAT)) return undefined;
  return Number(format) > FORMAT ? NEWER_FORMAT : `It lacks "format: ${FORMAT}".`;
}

function unknownField(type: ItemType, { fields }: Sheet): string | undefined {
  const unknown = Object.keys(fields).find((key) => key !== 'format' && !Object.hasOwn(FIELDS[type], key));
  if (unknown === undefined) return undefined;
  const known = Object.keys(FIELDS[type]).map(snakeCase);
  return `"${snakeCase(unknown)}" is not a field.${suggestion(snakeCase(unknown), known)}`;
}

function itemOf(type: ItemType, path: string, source: string, sheet: Sheet | string): Item | Problem {
  const damaged = (message: string): Problem => ({ kind: 'parsing', path, message });
  if (typeof sheet === 'string') return damaged(sheet);
  const fault = formatFault(sheet.fields);
  if (fault) return damaged(fault);
  const item = { type, path, body: sheet.body, flaws: [] as Problem[] } as Item;
  const faulty = readFields(FIELDS[type], sheet.fields, item);
  if (faulty) return damaged(faulty);
  const message = sheet.loss ?? unknownField(type, sheet) ?? (source.includes('\uFFFD') && 'It is not saved as UTF-8.');
  if (message) item.flaws.push({ kind: 'round-trip', path, message });
  return item.type === 'task' ? withTrueStatus(item) : item;
}

/** Never throws. It answers at once for a file as kernel wrote it, since a promise for each of thousands is slow. */
export function parseItem(type: ItemType, path: string, source: string): Item | Problem | Promise<Item | Problem> {
  const plain = readPlainSheet(source);
  if (plain) return itemOf(type, path, source, plain);
  return readAnySheet(source).then((sheet) => itemOf(type, path, source, sheet));
}

export function isItem(read: Item | Problem): read is Item {
  return 'id' in read;
}

export function formatItem(item: Item): string {
  const fields = Object.keys(FIELDS[item.type]).map((key) => [key, Reflect.get(item, key) as FieldValue]);
  return formatSheet({ format: FORMAT, ...Object.fromEntries(fields) }, item.body);
}
