import { applyEdits, type JSONPath, modify } from 'jsonc-parser';

function indentOf(text: string | undefined): string {
  return /^[ \t]+(?=")/m.exec(text ?? '')?.[0] ?? '  ';
}

/** JSON as formatters leave it, indented like `sample`, so that a project's format check accepts it. */
export function formatJson(value: unknown, sample?: string): string {
  const text = JSON.stringify(value, null, indentOf(sample));
  const onOneLine = (list: string) =>
    JSON.stringify(JSON.parse(list), null, 1)
      .replace(/\n ?/g, ' ')
      .replace(/^\[ | \]$/g, (end) => end.trim());
  return `${text.replace(/\[\n(?:\s*".*",?\n)+\s*\]/g, (list) => (onOneLine(list).length <= 50 ? onOneLine(list) : list))}\n`;
}

/** Sets one value and keeps the rest of the text, comments included. */
export function setJsonValue(text: string, path: JSONPath, value: unknown): string {
  const indent = indentOf(text);
  const formattingOptions = {
    insertSpaces: indent !== '\t',
    tabSize: indent.length,
    eol: text.includes('\r\n') ? '\r\n' : '\n',
  };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}
