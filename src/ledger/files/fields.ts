/** A Markdown file with frontmatter. Keys are camelCase here and snake_case in the file. */
export interface Sheet {
  fields: Record<string, unknown>;
  body: string;
  /** What the file holds that writing it again would lose. */
  loss?: string | undefined;
}

/** A key or a list's dash, then a value that is plain, in quotes without escapes, or in JSON. */
const PLAIN_LINE =
  /(?:([a-z][a-z_]*):| {2}-)(?: (?:([a-zA-Z\d][\w ,./*-]*)(?<! )|"([^"\\\n]*)"|'([^'\n]*)'|("[^\n]*")))?\n/y;
const BARE_WORD = /^(?!(?:true|false|null)$)[a-z][a-z\d-]*$/;
const QUOTED = /(?<=(?:^|[:,[-])\s*)(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/gms;

const camelCase = (key: string) => key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
export const snakeCase = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

function fromJson(text: string): string | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads the part of YAML that `formatSheet` writes, many times faster than a full parser. Else undefined. */
export function readPlainSheet(text: string): Sheet | undefined {
  const end = text.indexOf('\n---\n') + 1;
  if (!text.startsWith('---\n') || end === 0) return undefined;
  const fields: Sheet['fields'] = {};
  let list: string[] | undefined;
  for (PLAIN_LINE.lastIndex = 4; PLAIN_LINE.lastIndex < end; ) {
    // Indexed, because destructuring is slow in code that has not warmed up.
    const line = PLAIN_LINE.exec(text);
    if (!line) return undefined;
    const value = line[5] ? fromJson(line[5]) : (line[2] ?? line[3] ?? line[4]);
    if (line[5] && value === undefined) return undefined;
    if (line[1]) {
      const key = line[1].includes('_') ? camelCase(line[1]) : line[1];
      if (key in fields) return undefined;
      list = value === undefined ? [] : undefined;
      fields[key] = list ?? value;
    } else if (list && value !== undefined) list.push(value);
    else return undefined;
  }
  return { fields, body: text.slice(end + 4) };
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
