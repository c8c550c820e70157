import type { Parser } from '@lezer/common';
import type { Source } from './added-sources.ts';
import type { Outline, Span } from './outline.ts';

interface Language {
  files: RegExp;
  /** A text without one of these has no comment, and needs no parser. */
  commentMark: RegExp;
  outline(source: Source): Promise<Outline>;
}

/** Lezer's parsers recover from any error, so they always give an outline. */
function lezer(files: RegExp, commentMark: RegExp, load: () => Promise<{ parser: Parser }>): Language {
  const outline = (parser: Parser, text: string): Outline => {
    const parse = parser.startParse(text);
    // Nothing after the last mark matters, and that is often in the licence header.
    const lastMark = [...text.matchAll(new RegExp(commentMark, 'g'))].at(-1)?.index ?? 0;
    parse.stopAt(Math.min(text.length, Math.max(lastMark, text.lastIndexOf('*/')) + 2));
    let tree = parse.advance();
    while (!tree) tree = parse.advance();
    const comments: Span[] = [];
    tree.iterate({
      enter({ name, from, to }) {
        const isNested = from < (comments.at(-1)?.end ?? 0);
        if (name.endsWith('Comment') && !isNested) comments.push({ start: from, end: to });
      },
    });
    return { comments, imports: [] };
  };
  return { files, commentMark, outline: async ({ text }) => outline((await load()).parser, text) };
}

const SLASHES = /\/[/*]/;

export const JAVASCRIPT: Language = {
  files: /\.(?:[cm]?[jt]s|[jt]sx)$/i,
  commentMark: SLASHES,
  outline: async ({ path, text }) => (await import('./javascript.ts')).outlineJavaScript(path, text),
};

const LANGUAGES: Language[] = [
  JAVASCRIPT,
  lezer(/\.css$/i, /\/\*/, () => import('@lezer/css')),
  lezer(/\.scss$/i, SLASHES, () => import('@lezer/sass')),
  lezer(/\.py[iw]?$/i, /#/, () => import('@lezer/python')),
  lezer(/\.go$/i, SLASHES, () => import('@lezer/go')),
  lezer(/\.java$/i, SLASHES, () => import('@lezer/java')),
  lezer(/\.ph(?:p|tml)$/i, /\/[/*]|#/, () => import('@lezer/php')),
  lezer(/\.rs$/i, SLASHES, () => import('@lezer/rust')),
];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
