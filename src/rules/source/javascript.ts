import { type ParserPlugin, parse } from '@babel/parser';
import { touches } from '../../git/added-lines.ts';
import type { Import, Outline, Span } from './outline.ts';

/** Babel's nodes, as far as they are read here. */
interface Node extends Span {
  type: string;
  name?: string;
  value?: unknown;
  operator?: string;
  importKind?: string;
  exportKind?: string;
  source?: Node | null;
  argument?: Node;
  expression?: Node;
  moduleReference?: Node;
  callee?: Node;
  object?: Node;
  property?: Node;
  left?: Node;
  arguments?: Node[];
  specifiers?: Node[];
  quasis?: { value: { cooked: string } }[];
}

const COMMON: ParserPlugin[] = [
  'decoratorAutoAccessors',
  'deferredImportEvaluation',
  'deprecatedImportAssert',
  'exportDefaultFrom',
  'sourcePhaseImports',
];

/** The dialects that a file of this name may be written in, the likeliest first. */
function dialects(path: string): ParserPlugin[][] {
  const typescript: ParserPlugin = ['typescript', { dts: /\.d\.[cm]?ts$/i.test(path) }];
  const languages: ParserPlugin[][] = /\.[cm]?ts$/i.test(path)
    ? [[typescript]]
    : /\.tsx$/i.test(path)
      ? [[typescript, 'jsx']]
      : [['jsx'], ['jsx', ['flow', { all: true }]]];
  return languages.flatMap((language): ParserPlugin[][] => [
    [...language, 'decorators-legacy'],
    [...language, 'decorators'],
  ]);
}

function specifierOf(node: Node | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return String(node.value);
  if (node?.type === 'TSAsExpression') return specifierOf(node.expression);
  const [head, ...rest] = node?.quasis ?? [];
  if (head && rest.length === 0) return head.value.cooked;
  const start = node?.operator === '+' ? specifierOf(node.left)?.replace(/\*$/, '') : head?.value.cooked;
  return start ? `${start}*` : undefined;
}

function isRequire({ name, object, property }: Node): boolean {
  return name === 'require' || (object?.name === 'module' && property?.name === 'require');
}

/** The node that names what this node imports, if it imports anything. */
function sourceOf(node: Node): Node | undefined {
  if (node.type === 'TSImportType') return node.argument;
  if (node.type === 'TSImportEqualsDeclaration') return node.moduleReference?.expression;
  if (node.callee) return isRequire(node.callee) ? node.arguments?.[0] : undefined;
  return node.source ?? undefined;
}

function isTypeOnly(node: Node): boolean {
  if (node.type === 'TSImportType' || (node.importKind ?? node.exportKind)?.startsWith('type')) return true;
  return Boolean(node.specifiers?.length && node.specifiers.every(isTypeOnly));
}

function importsIn(program: object, text: string): Import[] {
  const keywords = Array.from(text.matchAll(/import|export|require/g), ({ index }): [number, number] => [index, index]);
  const imports: Import[] = [];
  const pending = [program as Node];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!touches(keywords, node.start, node.end)) continue;
    const source = sourceOf(node);
    const specifier = source && specifierOf(source);
    if (specifier) imports.push({ specifier, isTypeOnly: isTypeOnly(node), start: node.start, end: node.end });
    for (const child of Object.values(node)) {
      if (typeof child !== 'object' || child === null) continue;
      if (child.type) pending.push(child);
      else if (Array.isArray(child)) for (const item of child) if (item?.type) pending.push(item);
    }
  }
  return imports.sort((one, other) => one.start - other.start);
}

export function outlineJavaScript(path: string, text: string): Outline {
  let error: Outline['error'];
  for (const dialect of dialects(path)) {
    try {
      const { program, comments } = parse(text, {
        sourceType: 'unambiguous',
        plugins: [...dialect, ...COMMON],
        errorRecovery: true,
        allowAwaitOutsideFunction: true,
        attachComment: false,
        createImportExpressions: true,
      });
      const spans = (comments ?? []).map(({ start, end }) => ({ start: start ?? 0, end: end ?? 0 }));
      return { comments: spans, imports: importsIn(program, text) };
    } catch (thrown) {
      const { pos = 0, message } = thrown as Error & { pos?: number };
      if (!error || pos > error.offset) error = { offset: pos, reason: message.replace(/\.? \(\d+:\d+\)$/, '') };
    }
  }
  return { comments: [], imports: [], error };
}
