import { parse } from 'dotenv';

export type Variables = Record<string, string>;

// A quoted value may span lines, and what looks like an assignment inside it is none.
const ASSIGNMENT =
  /^((?:\xef\xbb\xbf)?[ \t]*(?:export[ \t]+)?)([\w.-]+)([ \t]*=[ \t]*|:[ \t]+)("(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`|.*?(?=[ \t]+#|[ \t]*$))/gm;

/** The variables of an env file's text. `${NAME}` stands for another of them, unless the value is in single quotes. */
export function parseEnv(text: string, earlier: Variables = {}): Variables {
  const literal = new Set([...text.matchAll(ASSIGNMENT)].flatMap((parts) => (parts[4]?.[0] === "'" ? parts[2] : [])));
  const own = parse(text);
  const known = { ...earlier, ...own };
  for (const [name, value] of Object.entries(own)) {
    if (literal.has(name)) continue;
    known[name] = value.replace(
      /\$\{(\w+)(?::?-([^}]*))?\}/g,
      (written, other: string, fallback?: string) => known[other] ?? process.env[other] ?? fallback ?? written,
    );
  }
  return known;
}

function spelled(value: string): string {
  if (/^[\w@%+=:,./-]*$/.test(value)) return value;
  return value.includes("'") ? `"${value}"` : `'${value}'`;
}

/** Sets variables where the file assigns them, adds those named in `adding`, and keeps every other byte. */
export function rewriteEnv(original: Buffer, variables: Variables, adding: readonly string[]): Buffer {
  // Latin-1 gives each byte one character, so a file in any encoding comes back as it was.
  const asBytes = (name: string) => Buffer.from(spelled(variables[name] ?? '')).toString('latin1');
  const text = original
    .toString('latin1')
    .replace(ASSIGNMENT, (whole, start: string, name: string, equals: string, old: string) =>
      Object.hasOwn(variables, name)
        ? `${start}${name}${equals}${asBytes(name)}${old[0] === '#' ? ` ${old}` : ''}`
        : whole,
    );
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const added = adding.map((name) => `${name}=${asBytes(name)}${newline}`).join('');
  return Buffer.from(text + (added && /[^\n]$/.test(text) ? newline : '') + added, 'latin1');
}
