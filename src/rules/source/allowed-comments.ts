import type { Span } from './outline.ts';

const anyOf = (...patterns: RegExp[]) => new RegExp(`^(?:${patterns.map((pattern) => pattern.source).join('|')})`);

/** Comments that a compiler, a bundler, a linter or a formatter reads. They are matched without their marks. */
const DIRECTIVE = anyOf(
  /kernel-allow\b|SPDX-[\w-]+:|@(?:license|preserve|generated)\b|Code generated .* DO NOT EDIT/,
  /[a-z][\w-]*[-:](?:ignore|disable|enable)(?:-[a-z-]+|\b)|(?:cspell|spell-checker|gitleaks|vim?):\S|vim?: set? |-\*- /,
  /NOSONAR|NOLINT|nosec\b|#nosec\b|nosemgrep|noinspection |@formatter:|language=\w|#?(?:end)?region\b(?:$| [A-Z])|#(?:end)?region\b/,
  // JavaScript and TypeScript
  /@ts-(?:ignore|expect-error|nocheck|check)\b|<(?:reference|amd-\w+) |@(?:jsx\w*|flow|noflow|refresh|deno-types)\b|\$Flow\w+/,
  /eslint(?:-env | [\w@/-]+"?:)|(?:jshint|jslint) \w+:|tslint:|(?:istanbul|c8|v8|node:coverage) (?:ignore|disable|enable)\b/,
  /[@#]__[A-Z_]+__|webpack[A-Z]\w+:|turbopack[A-Z]\w+:|@vite-ignore|@(?:vitest|jest)-environment|[#@] ?source(?:Mapping)?URL=/,
  /@(?:type|typedef|satisfies|template|callback|import|overload|internal|deprecated)\b|(?:GraphQL|html|css|sql|HTML)$|falls? ?through$/,
  // CSS
  /autoprefixer[: ]|purgecss |rtl:|postcss-\w/,
  // Python
  /type: ?(?:ignore\b|\(|[\w.]+(?:\[|$))|noqa\b|NOQA\b|(?:pylint|pyright|mypy|ruff|flake8|isort|fmt|yapf|pytype|pyre|ty|cython|distutils|pragma): ?\S/,
  /(?:en)?coding[:=] ?[\w-]+$|%%/,
  // Go
  /go:[a-z]|\+build |\+[a-z][\w-]*:|nolint\b|export \w+$|extern \w+$|line \S+:\d+/,
  // Java and PHP
  /CHECKSTYLE[:.]|NOPMD|\$NON-NLS-|spotless:|phpcs:|@(?:phpstan|psalm|phan)-|@(?:codeCoverageIgnore|codingStandards)\w*|@(?:var|noinspection) /,
);

/** `global` also starts many a sentence, so only ESLint's form counts: a block comment that lists names. */
const GLOBALS = /^\/\*\s*(?:globals?|exported) [\w$]+(?:: ?\w+)?(?:,\s*[\w$]+(?:: ?\w+)?)*\s*\*\/$/;

const LICENCE =
  /\bcopyright\s+(?:\(c\)|©|\d{4})|^\W*copyright\b|(?:©|\(c\))\s*[\dA-Z]|SPDX-|\blicen[cs]ed (?:under|to|as)\b|all rights reserved|\blicen[cs]e:|\b(?:MIT|BSD|ISC|Apache|GPL|Public)[ -]licen[cs]e\b|@(?:license|copyright)\b/im;

/** What may stand above a licence header. */
const PREAMBLE = /^(?:\s|#!.*|<\?php|declare\(strict_types=1\);|["']use \w+["'];?|@charset .*;)*$/;

/** Runs of comments whose first line makes all of them part of the program. */
const OPENS_BLOCK = [
  { files: /_test\.go$/, first: /^\/\/ ?(?:Unordered o|O)utput:/ },
  { files: /\.py$/, first: /^# \/\/\/ [\w-]+\s*$/ },
];

export function commentBody(comment: string): string {
  return comment.replace(/^(?:\/\/[/!]?|\/\*+!?|#)[\s*]*|\*\/$/g, '').trim();
}

/** One-line comments that follow each other with no code and no empty line between them. */
function runsOf(text: string, comments: readonly Span[]): Span[][] {
  const runs: Span[][] = [];
  for (const comment of comments) {
    const previous = runs.at(-1)?.at(-1);
    const follows = previous && /^[ \t\r]*\n?[ \t]*$/.test(text.slice(previous.end, comment.start));
    const isMultiline = previous && /\n./.test(text.slice(previous.start, previous.end));
    if (follows && !isMultiline) runs.at(-1)?.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

/** The comments that are prose for a reader: no shebang, licence header or directive for a tool. */
export function proseComments(path: string, text: string, comments: readonly Span[]): Span[] {
  const source = ({ start, end }: Span) => text.slice(start, end);
  let headerEnd: number | undefined = 0;
  return runsOf(text, comments).flatMap((run) => {
    const whole = { start: run[0]?.start ?? 0, end: run.at(-1)?.end ?? 0 };
    const isHeader: boolean = headerEnd !== undefined && PREAMBLE.test(text.slice(headerEnd, whole.start));
    headerEnd = isHeader ? whole.end : undefined;
    const isCgo = path.endsWith('.go') && /^\s*import "C"/.test(text.slice(whole.end, whole.end + 20));
    if (isCgo || (isHeader && LICENCE.test(source(whole)))) return [];
    const opener = OPENS_BLOCK.find(({ files }) => files.test(path))?.first;
    const blockStart = run.findIndex((comment) => opener?.test(source(comment)));
    return run.slice(0, blockStart < 0 ? undefined : blockStart).filter((comment) => {
      const written = source(comment);
      const isShebang = comment.start === 0 && written.startsWith('#!');
      return (
        !isShebang && !written.startsWith('/*!') && !GLOBALS.test(written) && !DIRECTIVE.test(commentBody(written))
      );
    });
  });
}
