/** A Markdown file with frontmatter. Keys are camelCase here and snake_case in the file. */
export interface Sheet {
  fields: Record<string, unknown>;
  body: string;
  /** What the file holds that writing it again would lose. */
  loss?: string | undefined;
}

const PLAIN = /^[a-z\d][\w ,./*-]*(?<! )$/i;
const SIMPLY_QUOTED = /^(?:"[^"\\]*"|'[^']*')$/;
const BARE_WORD = /^(?!(?:true|false|null)$)[a-z][a-z\d-]*$/;
const QUOTED = /(?<=(?:^|[:,[-])\s*)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/gms;

const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function scalar(text: string): string | undefined {
  if (SIMPLY_QUOTED.test(text)) return text.slice(1, -1);
  if (!text.startsWith('"')) return PLAIN.test(text) ? text : undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const keys = new Map<string, string | undefined>();

function keyOf(written: string): string | undefined {
  if (!keys.has(written)) keys.set(written, /^[a-z][a-z_]*$/.test(written) ? camelCase(written) : undefined);
  return keys.get(written);
}

/** Reads the part of YAML that `formatSheet` writes, many times faster than a full parser. Else undefined. */
export function readPlainSheet(text: string): Sheet | undefined {
  const end = text.indexOf('\n---\n');
  if (!text.startsWith('---\n') || end < 0) return undefined;
  const fields: Sheet['fields'] = {};
  let list: string[] | undefined;
  for (const line of text.slice(4, end).split('\n')) {
    if (list && line.startsWith('  - ')) {
      const item = scalar(line.slice(4));
      if (item === undefined) return undefined;
      list.push(item);
      continue;
    }
    const isList = line.endsWith(':');
    const colon = isList ? line.length - 1 : line.indexOf(': ');
    const key = colon > 0 ? keyOf(line.slice(0, colon)) : undefined;
    list = isList ? [] : undefined;
    const value = list ?? scalar(line.slice(colon + 2));
    if (key === undefined || value === undefined || key in fields) return undefined;
    fields[key] = value;
  }
  return { fields, body: text.slice(end + 5) };
}

/** Reads any YAML, as an editor or a formatter may have saved it. A string says why it cannot be read. */
export async function readAnySheet(text: string): Promise<Sheet | string> {
  if (/^<{7} /m.test(text)) return 'It holds an unresolved merge conflict.';
  const { fields, body, offset, isPresent, fault } = (await import('../../docs/docs.ts')).parseFrontmatter(text);
  if (fault) return `${fault.message} (line ${fault.line})`;
  if (!isPresent) return 'It has no frontmatter.';
  const head = text.split(/\r\n?|\n/, offset).join('\n');
  return {
    fields: Object.fromEntries(Object.entries(fields).map(([key, value]) => [camelCase(key), value])),
    body,
    loss: /(?:^|\s)#/.test(head.replace(QUOTED, ''))
      ? 'A "#" in the frontmatter starts a comment. Put the value in double quotes, or move the comment to the body.'
      : undefined,
  };
}

export type FieldValue = string | number | readonly string[] | undefined;

/** Fields without a value are left out. Each list item has its own line, so that git can merge them. */
export function formatSheet(fields: Record<string, FieldValue>, body: string): string {
  const written = (value: string | number) => (BARE_WORD.test(String(value)) ? value : JSON.stringify(value));
  const lines = Object.entries(fields).flatMap(([key, value = []]) => {
    if (typeof value !== 'object') return `${snakeCase(key)}: ${written(value)}`;
    return value.length === 0 ? [] : [`${snakeCase(key)}:`, ...value.map((one) => `  - ${written(one)}`)];
  });
  return `---\n${lines.join('\n')}\n---\n${body}`;
}
