import type { Outline, Span } from './outline.ts';

type Outliner = (path: string, text: string) => Outline;

interface Language {
  files: RegExp;
  /** A text without one of these has no comment, and needs no parser. */
  commentMark: RegExp;
  load(): Promise<Outliner>;
}

interface LezerParser {
  parse(text: string): { iterate(visitor: { enter(node: { name: string; from: number; to: number }): void }): void };
}

/** Lezer's parsers recover from any error, so they always give an outline. */
function lezer(load: () => Promise<{ parser: LezerParser }>): Language['load'] {
  return async () => {
    const { parser } = await load();
    return (_path, text) => {
      const comments: Span[] = [];
      parser.parse(text).iterate({
        enter({ name, from, to }) {
          const isNested = from < (comments.at(-1)?.end ?? 0);
          if (name.endsWith('Comment') && !isNested) comments.push({ start: from, end: to });
        },
      });
      return { comments, imports: [] };
    };
  };
}

const SLASHES = /\/[/*]/;

export const JAVASCRIPT: Language = {
  files: /\.(?:[cm]?[jt]s|[jt]sx)$/i,
  commentMark: SLASHES,
  load: async () => (await import('./javascript.ts')).outlineJavaScript,
};

const LANGUAGES: Language[] = [
  JAVASCRIPT,
  { files: /\.css$/i, commentMark: /\/\*/, load: lezer(() => import('@lezer/css')) },
  { files: /\.scss$/i, commentMark: SLASHES, load: lezer(() => import('@lezer/sass')) },
  { files: /\.py[iw]?$/i, commentMark: /#/, load: lezer(() => import('@lezer/python')) },
  { files: /\.go$/i, commentMark: SLASHES, load: lezer(() => import('@lezer/go')) },
  { files: /\.java$/i, commentMark: SLASHES, load: lezer(() => import('@lezer/java')) },
  { files: /\.ph(?:p|tml)$/i, commentMark: /\/[/*]|#/, load: lezer(() => import('@lezer/php')) },
  { files: /\.rs$/i, commentMark: SLASHES, load: lezer(() => import('@lezer/rust')) },
];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
