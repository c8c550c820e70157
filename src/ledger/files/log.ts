import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { readText } from '../../base/text.ts';
import { formatTime } from '../../base/time.ts';
import { listFolder, writeAtomic } from '../../store/files.ts';
import { formatSheet, readAnySheet, readPlainSheet } from './fields.ts';
import { FORMAT, formatFault, type Problem, type Task } from './item.ts';

/** What a task demands. */
export type Terms = Record<'criteria' | 'verify' | 'scope', readonly string[]>;

export interface LogEntry {
  /** One of: note, amended, released, done, closed. */
  kind: string;
  by: string;
  at: string;
  text: string;
  path: string;
  /** Where a released task was worked on. */
  branch?: string | undefined;
  /** What an agent's next claim must still find in the task. */
  terms?: Terms | undefined;
}

type Logged = Pick<Task, 'id' | 'path'>;

export const logFolder = ({ id, path }: Logged) => join(dirname(path), 'log', id);

/** Each entry is a file of its own, so that branches merge cleanly on a forge too, where no merge driver runs. */
export function appendLog(task: Logged, entry: Omit<LogEntry, 'at' | 'path'>): LogEntry {
  const { kind, by, text, branch, terms } = entry;
  const at = new Date().toISOString();
  const path = join(logFolder(task), `${at.replace(/[-:.]/g, '')}-${randomBytes(3).toString('hex')}.md`);
  writeAtomic(path, formatSheet({ format: FORMAT, kind, by, at, branch, ...terms }, `\n${text}\n`));
  return { ...entry, at, path };
}

const texts = (value: unknown) => [value ?? []].flat().map(String);

async function readEntry(path: string): Promise<LogEntry | Problem> {
  const damaged = (message: string): Problem => ({ kind: 'parsing', path, message });
  const source = readText(path) ?? '';
  const sheet = readPlainSheet(source) ?? (await readAnySheet(source));
  if (typeof sheet === 'string') return damaged(sheet);
  const fault = formatFault(sheet.fields);
  if (fault) return damaged(fault);
  const { kind, by, at, branch, criteria, verify, scope } = sheet.fields;
  if (typeof kind !== 'string' || typeof by !== 'string' || typeof at !== 'string') {
    return damaged('A log entry needs "kind", "by" and "at".');
  }
  const entry: LogEntry = { kind, by, at, text: sheet.body.trim(), path };
  if (branch) entry.branch = String(branch);
  if (scope) entry.terms = { criteria: texts(criteria), verify: texts(verify), scope: texts(scope) };
  return entry;
}

/** Oldest first. */
export async function readLog(task: Logged): Promise<{ entries: LogEntry[]; problems: Problem[] }> {
  const folder = logFolder(task);
  const names = listFolder(folder).filter((name) => name.endsWith('.md'));
  const read = await Promise.all(names.map((name) => readEntry(join(folder, name))));
  return { entries: read.filter((one) => 'text' in one), problems: read.filter((one) => 'message' in one) };
}

export function describeEntry({ kind, by, at, text, branch }: LogEntry): string {
  const where = branch ? ` on the branch ${branch}` : '';
  return `${formatTime(at)} ${by}${kind === 'note' ? '' : ` (${kind}${where})`}: ${text}`;
}
