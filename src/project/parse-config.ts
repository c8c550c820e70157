import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import * as v from 'valibot';
import { Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';
import { suggestion } from '../base/suggest.ts';
import { type ConfigFault, referenceFaults } from './config-references.ts';
import { type Config, configSchema } from './schema.ts';

export const CONFIG_FILE = 'kernel.json';

const SYNTAX_MENDS: Record<string, string> = {
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing after the key',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a key in double quotes is missing',
  EndOfFileExpected: 'remove the text after the closing }',
  UnexpectedEndOfString: 'a closing " is missing',
  InvalidEscapeCharacter: 'write each backslash twice',
  InvalidSymbol: 'put keys and text in straight double quotes',
};

function syntaxMend(text: string, error: ParseError): string {
  if (text.includes('\0')) return 'the file is saved as UTF-16; save it as UTF-8';
  if (/^<{7} /m.test(text)) return 'the file has merge conflict markers; resolve the conflict';
  if (!text.trim()) return 'the file is empty; write {} for the defaults';
  const code = printParseErrorCode(error.error);
  return SYNTAX_MENDS[code] ?? `this is not JSON (${code})`;
}

/** JSON keeps the last of two equal keys, which would silently drop a check. */
function repeatedKey(node: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    if (key && seen.has(key.value)) return key;
    if (key) seen.add(key.value);
    const inner = repeatedKey(child);
    if (inner) return inner;
  }
  return undefined;
}

/** The keys that the schema knows for the object in which the path ends. */
function knownKeys(path: readonly v.IssuePathItem[]): string[] {
  type Walked = { entries?: Record<string, Walked>; wrapped?: Walked; item?: Walked; value?: Walked } & {
    options?: Walked[];
    key?: string;
    literal?: unknown;
  };
  let schema: Walked | undefined = configSchema as unknown as Walked;
  for (const [depth, step] of path.entries()) {
    while (schema?.wrapped) schema = schema.wrapped;
    const tag: string = schema?.key ?? '';
    const input = step.input as Record<string, unknown>;
    schema = schema?.options?.find(({ entries }) => entries && entries[tag]?.literal === input[tag]) ?? schema;
    if (depth < path.length - 1) schema = schema?.entries?.[String(step.key)] ?? schema?.item ?? schema?.value;
  }
  return Object.keys(schema?.entries ?? {});
}

const KINDS: Record<string, string> = {
  Array: 'a list in [ ]',
  Object: 'an object in { }',
  string: 'text in double quotes',
  boolean: 'true or false',
  number: 'a number',
};

function schemaFault(issue: v.BaseIssue<unknown>): ConfigFault {
  const path = (issue.path ?? []).map((step) => step.key as string | number);
  const key = String(path.at(-1) ?? 'the file');
  if (issue.expected === 'never') {
    return { path, mend: `"${key}" is not a known key.${suggestion(key, knownKeys(issue.path ?? []))}` };
  }
  if (issue.received === 'undefined') return { path, mend: `add the key "${key}"` };
  const label = path.join('.') || key;
  if (!issue.message.startsWith('Invalid')) return { path, mend: `${label} ${issue.message}` };
  return { path, mend: `${label} must be ${KINDS[issue.expected ?? ''] ?? issue.expected}, not ${issue.received}` };
}

/** Of a value that may have several forms, the faults inside the form that it has. */
function innerIssues(issue: v.BaseIssue<unknown>): v.BaseIssue<unknown>[] {
  const { path: outer, issues = [] } = issue;
  const inner = issues.flatMap((one): v.BaseIssue<unknown> | [] =>
    outer && one.path ? { ...one, path: [...outer, ...one.path] } : [],
  );
  return inner.length > 0 ? inner : [issue];
}

/** valibot takes a list for an object, and drops keys such as "constructor" without a word. */
function lostInParsing(input: unknown, output: unknown, path: ConfigFault['path'] = []): ConfigFault[] {
  if (typeof input !== 'object' || typeof output !== 'object' || !input || !output) return [];
  if (Array.isArray(input) && !Array.isArray(output))
    return [{ path, mend: `${path.join('.')} must be ${KINDS.Object}` }];
  return Object.entries(input).flatMap(([key, value]) => {
    const inner = [...path, Array.isArray(input) ? Number(key) : key];
    if (!Object.hasOwn(output, key)) return { path: inner, mend: `"${key}" cannot be a name; choose another` };
    return lostInParsing(value, (output as Record<string, unknown>)[key], inner);
  });
}

function offsetOf(root: Node, path: ConfigFault['path']): number {
  const node = findNodeAtLocation(root, path);
  if (!node) return offsetOf(root, path.slice(0, -1));
  return node.parent?.type === 'property' ? node.parent.offset : node.offset;
}

/** `source` names the file in messages; `next` is what to do about a broken one. */
export function parseConfig(text: string, source = CONFIG_FILE, next = retryAfter(`mend ${source}`)): Config {
  const broken = (faults: { offset: number; mend: string }[]) => {
    const places = faults.slice(0, 10).map(({ offset, mend }) => {
      const before = text.slice(0, offset).split('\n');
      return `${source}:${before.length}:${(before.at(-1)?.length ?? 0) + 1}: ${mend}`;
    });
    return new Failure('usage', `${source} is not valid.`, next, places);
  };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error || !root) throw broken(error ? [{ offset: error.offset, mend: syntaxMend(text, error) }] : []);
  if (root.type !== 'object') throw broken([{ offset: root.offset, mend: 'the file must be an object in { }' }]);
  const repeated = repeatedKey(root);
  if (repeated) throw broken([{ offset: repeated.offset, mend: `"${repeated.value}" appears twice; keep one` }]);

  const input = getNodeValue(root);
  const parsed = v.safeParse(configSchema, input);
  const faults = parsed.success
    ? [...lostInParsing(input, parsed.output), ...referenceFaults(parsed.output)]
    : parsed.issues.flatMap(innerIssues).map(schemaFault);
  if (parsed.success && faults.length === 0) return parsed.output;
  throw broken(faults.map(({ path, mend }) => ({ offset: offsetOf(root, path), mend })));
}
