import { slug } from 'github-slugger';
import MarkdownIt, { type Token } from 'markdown-it';
import { OPEN_QUESTION } from './layout.ts';

interface Mention {
  text: string;
  /** From 1, in the text that was given. */
  line: number;
}

/** What the lints need of a Markdown text. Nothing is looked for inside code. */
export interface Markup {
  links: Mention[];
  placeholders: Mention[];
  questions: Mention[];
  anchors: Set<string>;
  /** Each code span, and each line of a code block. */
  code: Mention[];
}

const PLACEHOLDER = /(?<!\$)\{\{[^{}\n]+\}\}/g;
const parser = new MarkdownIt({ html: true });

function readHtml(html: string, line: number, markup: Markup): void {
  const visible = html.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) => comment.replace(/[^\n]/g, ''));
  for (const [at, text] of visible.split('\n').entries()) {
    for (const [, name = '', , value = ''] of text.matchAll(/\s(href|src|id|name)=(["'])(.*?)\2/gi)) {
      if (/href|src/i.test(name)) markup.links.push({ text: value, line: line + at });
      else markup.anchors.add(value.toLowerCase());
    }
  }
}

function readInline(tokens: readonly Token[], firstLine: number, markup: Markup): void {
  let line = firstLine;
  for (const token of tokens) {
    const target = token.attrGet('href') ?? token.attrGet('src');
    if (target) markup.links.push({ text: String(target), line });
    if (token.type === 'html_inline') readHtml(token.content, line, markup);
    if (token.type === 'code_inline') markup.code.push({ text: token.content, line });
    if (token.type.endsWith('break')) line++;
    if (token.type !== 'text') continue;
    for (const [text] of token.content.matchAll(PLACEHOLDER)) markup.placeholders.push({ text, line });
    if (token.content.includes(OPEN_QUESTION)) markup.questions.push({ text: token.content.trim(), line });
  }
}

/** As GitHub and GitLab name a heading, with a number after a repeat. */
function addHeading(tokens: readonly Token[], anchors: Set<string>, repeats: Map<string, number>): void {
  const words = tokens.filter(({ type }) => type === 'text' || type === 'code_inline');
  const name = slug(words.map(({ content }) => content).join(''));
  const repeat = repeats.get(name) ?? 0;
  repeats.set(name, repeat + 1);
  anchors.add(repeat === 0 ? name : `${name}-${repeat}`);
}

export function readMarkup(body: string): Markup {
  const markup: Markup = { links: [], placeholders: [], questions: [], anchors: new Set(), code: [] };
  const repeats = new Map<string, number>();
  const tokens = parser.parse(body, {});
  let line = 1;
  for (const [at, { type, map, content, children }] of tokens.entries()) {
    if (map) line = map[0] + 1;
    if (type === 'html_block') readHtml(content, line, markup);
    if (type === 'fence' || type === 'code_block') {
      const first = type === 'fence' ? line + 1 : line;
      for (const [row, text] of content.split('\n').entries()) if (text) markup.code.push({ text, line: first + row });
    }
    if (!children) continue;
    readInline(children, line, markup);
    if (tokens[at - 1]?.type === 'heading_open') addHeading(children, markup.anchors, repeats);
  }
  return markup;
}
