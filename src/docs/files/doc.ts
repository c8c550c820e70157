import { closeMatch, suggestion } from '../../base/suggest.ts';
import { dateFault, readingsOfDate } from './dates.ts';
import { type Frontmatter, parseFrontmatter } from './frontmatter.ts';
import { isRecord, MISTAKES, OPEN_QUESTION } from './layout.ts';

const STATUSES = ['draft', 'active', 'done', 'deprecated', 'archived'] as const;
const READ_POLICIES = ['always', 'on-demand', 'never-default'] as const;
const KEYS_THAT_ACT = ['status', 'read_policy', 'covers', 'prevention'];
export const RECORD_FORMAT = 1;

/** What a doc's frontmatter says, with defaults where it is silent or wrong. */
export interface DocFacts {
  /** From the docs home. */
  path: string;
  /** False once it is done, deprecated or archived: then no context has it, and no change needs it. */
  isCurrent: boolean;
  readPolicy: (typeof READ_POLICIES)[number];
  covers: string[];
  /** What a mistake or a session teaches, and the code that it holds for; all of it where there is no scope. */
  rules: string[];
  scope: string[];
  date: string | undefined;
  repo: string | undefined;
  branch: string | undefined;
  faults: { message: string; line: number }[];
}

export interface Doc extends DocFacts, Pick<Frontmatter, 'body' | 'offset' | 'isPresent'> {
  /** kernel wrote it from somebody's words, which are text and not markup. */
  isRecorded: boolean;
  /** The keys whose value nobody has given yet. They count as absent. */
  openKeys: string[];
}

/** A comma inside braces belongs to its glob. */
export function splitGlobs(typed: string): string[] {
  return typed
    .split(/\n|,(?![^{]*\})/)
    .map((glob) => glob.trim().replace(/\\(?![()[\]])/g, '/'))
    .filter(Boolean);
}

export function parseDoc(path: string, source: string): Doc {
  const { fields, fault, ...parts } = parseFrontmatter(source);
  const faults = fault ? [fault] : [];
  const complain = (key: string, message: string) => {
    const written = new RegExp(`^\\W*${key.replace(/[^a-z0-9]/g, '.?')}\\W`, 'i');
    const line = source.split('\n', parts.offset).findIndex((one) => written.test(one)) + 1;
    faults.push({ message, line: Math.max(line, 1) });
  };
  const isOpen = (value: unknown) => typeof value === 'string' && value.startsWith(OPEN_QUESTION);
  const openKeys = Object.keys(fields).filter((key) => [fields[key]].flat().some(isOpen));
  const list = (key: string): string[] => {
    const values = [fields[key] ?? []].flat().filter((value) => !isOpen(value));
    if (values.some((value) => typeof value !== 'string' && value !== null)) {
      complain(key, `${key} must be text or a list of text; put each value in double quotes.`);
    }
    return values.flatMap((value) => (typeof value === 'string' && !/^\s*(?:~|null)?\s*$/.test(value) ? value : []));
  };
  const text = (key: string) => list(key).join(' ').trim() || undefined;
  const oneOf = <Choice extends string>(key: string, choices: readonly Choice[]) => {
    const typed = text(key);
    const choice = choices.find((one) => one === typed?.toLowerCase().replace(/[_ ]/g, '-'));
    if (typed && !choice) complain(key, `${key} cannot be "${typed}".${suggestion(typed, choices)}`);
    return choice;
  };
  const date = (key: string) => {
    const typed = text(key);
    const problem = typed && dateFault(typed);
    if (problem) complain(key, `${key}: ${problem}`);
    return typed && !problem ? readingsOfDate(typed)[0] : undefined;
  };

  for (const key of Object.keys(fields)) {
    const meant = closeMatch(key, KEYS_THAT_ACT);
    if (meant && !(meant in fields) && key[0] === meant[0]) {
      complain(key, `"${key}" is not a known key. Did you mean "${meant}"?`);
    }
  }
  const format = isRecord(path) ? text('format') : undefined;
  if (Number(format) > RECORD_FORMAT) complain('format', 'A newer kernel wrote this file; upgrade kernel.');
  const isMistake = path.startsWith(MISTAKES) && isRecord(path);
  const rules = isMistake ? list('prevention') : isRecord(path) ? list('rules') : [];
  if (isMistake && rules.length === 0 && !fault) complain('prevention', 'A mistake needs a "prevention" rule.');
  const updated = date('updated');
  // An unfilled {{owner}} reads as a map.
  list('owner');
  return {
    ...parts,
    path,
    isCurrent: ['draft', 'active'].includes(oneOf('status', STATUSES) ?? 'active'),
    readPolicy: oneOf('read_policy', READ_POLICIES) ?? (isRecord(path) ? 'never-default' : 'on-demand'),
    covers: list('covers').flatMap(splitGlobs),
    rules,
    scope: rules.length > 0 ? list('scope').flatMap(splitGlobs) : [],
    date: date('date') ?? updated,
    repo: text('repo'),
    branch: text('branch'),
    openKeys,
    isRecorded: format !== undefined,
    faults,
  };
}
