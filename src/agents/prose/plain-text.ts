import MarkdownIt from 'markdown-it';
import { parseFrontmatter } from '../../docs/docs.ts';

const parser = new MarkdownIt({ html: true }).disable('inline');
const NOT_PROSE = [
  /(?<!`)(`{1,4})(?!`)(?:(?!\n[ \t]*\n).){1,2000}?(?<!`)\1(?!`)/gs,
  /<!--.{0,5000}?-->|<(pre|code|script|style)\b.{0,20000}?<\/\1>/gis,
  /<\/?[a-z][^<>]{0,500}>|(?<=\])\([^()\s]{0,2000}\)|\bhttps?:\/\/\S+/gi,
];

/** Not a space, so that the words on either side of it make no phrase. */
const blank = (text: string) => text.replace(/[^\n]/g, '\u2063');

/** Markdown or plain text with its frontmatter, code, tags and addresses blanked. Every word keeps its place. */
export function plainText(saved: string): string {
  const text = saved.replace(/\r\n?/g, '\n').normalize().replaceAll('’', "'");
  const { offset } = parseFrontmatter(text);
  const lines = text.split('\n').fill('', 0, offset);
  for (const { type, map } of parser.parse(lines.join('\n'), {})) {
    if (map && (type === 'fence' || type === 'code_block')) lines.fill('', ...map);
  }
  return NOT_PROSE.reduce((rest, pattern) => rest.replace(pattern, blank), lines.join('\n'));
}
