/** A Markdown file with frontmatter. Keys are camelCase here and snake_case in the file. */
export interface Sheet {
  fields: Record<string, unknown>;
  body: string;
  /** What the file holds that writing it again would lose. */
  loss?: string | undefined;
}

const LINE = /^(?:([a-z_]+):| {2}-)(?: (.+))?$/s;
const PLAIN = /^[a-z\d][\w ,./*-]*(?<! )$/i;
const BARE_WORD = /^(?!(?:true|false|null)$)[a-z][a-z\d-]*$/;
const QUOTED = /(?<=(?:^|[:,[-])\s*)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/gms;

const camelCase = (key: string) => (key.includes('_') ? key.replace(/_(.)/g, (_, one) => one.toUpperCase()) : key);
export const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function scalar(text: string): string | undefined {
  if (PLAIN.test(text)) return text;
  if (text.startsWith("'")) return /^'([^']*)'$/.exec(text)?.[1];
  try {
    return text.startsWith('"') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Reads the part of YAML that `formatSheet` writes, many times faster than a full parser. Else undefined. */
export function readPlainSheet(text: string): Sheet | undefined {
  const end = text.indexOf('\n---\n');
  if (!text.startsWith('---\n') || end < 0) return undefined;
  const fields: Sheet['fields'] = {};
  let list: { key: string; items: string[] } | undefined;
  for (const line of text.slice(4, end).split('\n')) {
    const [whole, key, written] = LINE.exec(line) ?? [];
    const value = written === undefined ? undefined : scalar(written);
    if (!whole || (written !== undefined && value === undefined)) return undefined;
    if (key) {
      if (camelCase(key) in fields) return undefined;
      list = value === undefined ? { key: camelCase(key), items: [] } : undefined;
      fields[camelCase(key)] = value ?? '';
    } else if (list && value !== undefined) {
      list.items.push(value);
      fields[list.key] = list.items;
    } else return undefined;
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
