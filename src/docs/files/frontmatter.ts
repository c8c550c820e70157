export interface Frontmatter {
  /** Keys are in lower case with `_` between words. Every scalar stays the text that was typed. */
  fields: Record<string, unknown>;
  body: string;
  /** The number of lines before the body. */
  offset: number;
  isPresent: boolean;
  /** Why the fields could not be read. */
  fault?: { message: string; line: number };
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\n|$)/m;

const MENDS: Record<string, string> = {
  BAD_ALIAS: 'put a glob that starts with * in double quotes',
  BLOCK_AS_IMPLICIT_KEY: 'put a value that holds ": " in double quotes',
  DUPLICATE_KEY: 'a key appears twice; keep one',
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  TAG_RESOLVE_FAILED: 'put a value that starts with ! in double quotes',
};

/** Loaded at first use: a context that the cache serves reads no YAML. */
const yaml = (): typeof import('yaml') => require('yaml');

const lineAt = (text: string, at: number) => text.slice(0, at).split('\n').length;

function readFields(source: string): Pick<Frontmatter, 'fields' | 'fault'> {
  const broken = (message: string, at = 0) => ({ fields: {}, fault: { message, line: lineAt(source, at) } });
  const unquoted = /(?:^\s*-\s|:\s|[[,])\s*\*/m.exec(source);
  const document = yaml().parseDocument(source, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  const [error] = [...document.errors, ...document.warnings];
  if (error) return broken(MENDS[error.code] ?? error.message, error.pos[0]);
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (cause) {
    return broken(unquoted ? `${MENDS.BAD_ALIAS}` : String(cause), unquoted ? unquoted.index + unquoted[0].length : 0);
  }
  if (typeof value !== 'object' || Array.isArray(value)) return broken('write one "key: value" a line');
  const entries = Object.entries(value as object).map(([key, field]): [string, unknown] => [
    key.replace(/(?<=[a-z])(?=[A-Z])|[- ]/g, '_').toLowerCase(),
    field,
  ]);
  const fields = Object.fromEntries(entries);
  return Object.keys(fields).length < entries.length ? broken(`${MENDS.DUPLICATE_KEY}`) : { fields };
}

/** Finds the frontmatter without reading it. `source` is its text, which starts at `line`. */
export function splitFrontmatter(saved: string): Omit<Frontmatter, 'fields'> & { source?: string; line?: number } {
  const text = saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const whole = { body: text, offset: 0, isPresent: false };
  if (text.includes('\0')) {
    return { ...whole, body: '', fault: { message: 'The file is saved as UTF-16; save it as UTF-8.', line: 1 } };
  }
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return whole;
  const closing = CLOSING.exec(text.slice(start));
  if (!closing) return { ...whole, fault: { message: 'The frontmatter has no closing "---" line.', line: 1 } };
  const end = start + closing.index + closing[0].length;
  const source = text.slice(start, start + closing.index);
  return { body: text.slice(end), offset: lineAt(text, end - 1), isPresent: true, source, line: lineAt(text, start) };
}

/** Never throws. Line ends come back as LF. */
export function parseFrontmatter(saved: string): Frontmatter {
  const { source, line = 1, ...parts } = splitFrontmatter(saved);
  if (source === undefined) return { ...parts, fields: {} };
  const { fields, fault } = readFields(source);
  if (!fault) return { ...parts, fields };
  const message = `The frontmatter is not valid: ${fault.message}.`;
  return { ...parts, fields, fault: { message, line: line + fault.line - 1 } };
}

/** A whole file. Fields that are undefined are left out. */
export function formatFrontmatter(fields: Record<string, unknown>, body: string): string {
  return `---\n${yaml().stringify(fields, { lineWidth: 0, aliasDuplicateObjects: false })}---\n${body}`;
}
