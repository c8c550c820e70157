import * as v from 'valibot';
import { fingerprint } from '../../base/hash.ts';
import { suggestion } from '../../base/suggest.ts';
import { type FieldValue, formatSheet, readAnySheet, readPlainSheet, type Sheet, snakeCase } from './fields.ts';

export const FORMAT = 1;
export const NEWER_FORMAT = 'A newer kernel wrote it; upgrade kernel.';
export const ID = /^(?:task|adr)-[0-9a-f]{12}$/;

const text = v.pipe(v.string('must be one text'), v.trim(), v.nonEmpty('must not be empty'));
const optionalText = v.optional(
  v.pipe(
    v.string('must be one text'),
    v.transform((given) => given.trim() || undefined),
  ),
);
const listOf = (item: v.GenericSchema<string>) =>
  v.pipe(
    v.optional(v.unknown(), ''),
    v.transform((given) => (Array.isArray(given) ? given : given ? [given] : [])),
    v.array(item),
  );
const texts = listOf(text);
const id = v.pipe(text, v.toLowerCase());
const oneOf = <const Words extends readonly string[]>(words: Words) =>
  v.pipe(text, v.toLowerCase(), v.picklist(words, `must be one of: ${words.join(', ')}`));

const shared = {
  created: optionalText,
  repos: texts,
  scope: v.pipe(texts, v.nonEmpty('must list at least one glob')),
};

/** The keys are in the order of the file. */
const SCHEMAS = {
  task: v.object({
    id,
    title: text,
    status: oneOf(['open', 'done', 'closed']),
    ...shared,
    criteria: texts,
    verify: texts,
    blockedBy: listOf(id),
    finished: optionalText,
    finishedBy: optionalText,
    reason: optionalText,
    evidence: texts,
    digest: optionalText,
  }),
  adr: v.object({
    id,
    title: text,
    status: oneOf(['proposed', 'accepted', 'rejected']),
    ...shared,
    constraint: text,
    supersedes: listOf(id),
    enforcedBy: texts,
    decided: optionalText,
    decidedBy: optionalText,
    reason: optionalText,
    signature: optionalText,
  }),
};

/** The fields that are lists which people amend. */
export const LISTS = ['scope', 'repos', 'criteria', 'verify', 'blockedBy', 'supersedes', 'enforcedBy'] as const;

export type ItemType = keyof typeof SCHEMAS;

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

export type Task = v.InferOutput<typeof SCHEMAS.task> & Filed & { type: 'task' };
export type Adr = v.InferOutput<typeof SCHEMAS.adr> & Filed & { type: 'adr' };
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

function itemOf(type: ItemType, path: string, source: string, sheet: Sheet | string): Item | Problem {
  const damaged = (message: string): Problem => ({ kind: 'parsing', path, message });
  if (typeof sheet === 'string') return damaged(sheet);
  const fault = formatFault(sheet.fields);
  if (fault) return damaged(fault);
  const schema = SCHEMAS[type];
  const parsed = v.safeParse(schema, sheet.fields);
  if (!parsed.success) {
    const [{ path: keys, input, message }] = parsed.issues;
    return damaged(`"${snakeCase(String(keys?.[0].key))}" ${input === undefined ? 'is missing' : message}.`);
  }
  const unknown = Object.keys(sheet.fields).find((key) => key !== 'format' && !Object.hasOwn(schema.entries, key));
  const losses = [
    sheet.loss,
    unknown &&
      `"${snakeCase(unknown)}" is not a field.${suggestion(snakeCase(unknown), Object.keys(schema.entries).map(snakeCase))}`,
    source.includes('\uFFFD') && 'It is not saved as UTF-8.',
  ];
  const flaws = losses.flatMap((message): Problem | [] => (message ? { kind: 'round-trip', path, message } : []));
  const item = Object.assign(parsed.output, { type, path, body: sheet.body, flaws }) as Item;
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
  const fields = Object.keys(SCHEMAS[item.type].entries).map((key) => [key, Reflect.get(item, key) as FieldValue]);
  return formatSheet({ format: FORMAT, ...Object.fromEntries(fields) }, item.body);
}
