/** Anybody's text as one line of Markdown that shows as typed: no markup, no HTML, no mention, no table cell. */
export function markdownText(text: string): string {
  return text
    .replace(/\s*[\r\n]+\s*/g, ' ')
    .replace(/[\\`*_[\]|#~$]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/(?<!\w)@/g, '@&#8203;');
}

/** Anybody's text as inline code, fenced by more backticks than it holds. */
export function markdownCode(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  const padding = /^`|`$/.test(text) ? ' ' : '';
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence;
}
