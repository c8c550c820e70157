import { fields, type GitPlace, git, gitFailure, startGit } from './run.ts';

/** The first and last of some lines that follow each other, counted from 1. */
export type LineRange = [first: number, last: number];

/** Lines of a file as it is after the change: added ones, with a few unchanged ones around them. */
export interface Passage {
  line: number;
  text: string;
}

export interface FilePatch {
  path: string;
  /** Where the file was before, or undefined for a new one. */
  from: string | undefined;
  /** False for a symlink. */
  isFile: boolean;
  added: LineRange[];
  /** Those that the caller asked to keep. */
  passages: Passage[];
}

/** The files that one comparison adds or changes. */
export interface Patch {
  /** With `--stdin --parents`: the commit, then its parents. */
  commits: string[];
  files: Map<string, FilePatch>;
}

export interface PatchOptions {
  /** Sees each passage once, as it streams by. */
  keep(path: string, text: string): boolean;
  /** Paths that git must not open. */
  skip?: readonly string[];
  input?: string;
  signal?: AbortSignal;
}

const FIND_RENAMES = ['--find-renames', '-l5000'];

// Spelled out, so that neither the user's settings nor .gitattributes can hide a line or change the format.
const PATCH = [
  ...['-c', 'core.quotePath=false', '-c', 'diff.suppressBlankEmpty=false', 'diff-tree', '-r', '--patch', '--unified=3'],
  ...['--text', '--no-textconv', '--no-ext-diff', '--no-color', '--no-prefix', '--ignore-cr-at-eol'],
  ...[...FIND_RENAMES, '--diff-filter=d', '--ignore-submodules=all'],
];

// A longer passage is handed over in overlapping pieces, so that no file is ever held whole.
const PIECE = 2 ** 20;
const OVERLAP = 2 ** 14;

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

class PatchParser {
  readonly finished: Patch[] = [];
  private readonly isWanted: PatchOptions['keep'];
  private patch: Patch | undefined;
  private file: FilePatch | undefined;
  private passage: Passage | undefined;
  private nextLine = 0;
  /** The line that the last chunk ended in: a header, or a hunk's line that is being kept or dropped. */
  private open: 'header' | 'kept' | 'dropped' | undefined;
  private header = '';

  constructor(isWanted: PatchOptions['keep']) {
    this.isWanted = isWanted;
  }

  write(chunk: string): void {
    for (let start = 0; start < chunk.length; ) {
      this.open ??= this.startLine(chunk.charAt(start++));
      const newline = chunk.indexOf('\n', start);
      const end = newline < 0 ? chunk.length : newline + 1;
      if (this.open === 'kept') this.keep(chunk.slice(start, end));
      if (this.open === 'header') this.header += chunk.slice(start, end);
      if (newline < 0) return;
      if (this.open === 'header') this.readHeader(this.header.slice(0, -1));
      this.open = undefined;
      start = end;
    }
  }

  endPatch(): void {
    this.endFile();
    if (this.patch) this.finished.push(this.patch);
  }

  private startLine(sign: string) {
    if (!this.passage || !'+- \\'.includes(sign)) {
      this.header = sign;
      return 'header';
    }
    if (sign === '-' || sign === '\\') return 'dropped';
    const line = this.nextLine++;
    if (sign === '+') {
      const range = this.file?.added.at(-1);
      if (range?.[1] === line - 1) range[1] = line;
      else this.file?.added.push([line, line]);
    }
    return 'kept';
  }

  private keep(text: string): void {
    if (!this.passage) return;
    this.passage.text += text;
    if (this.passage.text.length < PIECE) return;
    const overlap = this.passage.text.slice(-OVERLAP);
    const line = this.passage.line + countNewlines(this.passage.text) - countNewlines(overlap);
    this.endPassage();
    this.passage = { line, text: overlap };
  }

  private endPassage(): void {
    if (this.passage && this.file && this.isWanted(this.file.path, this.passage.text)) {
      this.file.passages.push(this.passage);
    }
    this.passage = undefined;
  }

  private endFile(): void {
    this.endPassage();
    if (this.file) this.patch?.files.set(this.file.path, this.file);
    this.file = undefined;
  }

  private readHeader(header: string): void {
    const after = (prefix: string) => (header.startsWith(prefix) ? header.slice(prefix.length) : undefined);
    const names = after('diff --git ');
    if (names) {
      this.endFile();
      // Both names are the same, unless "rename" lines follow.
      const path = unquote(names.slice((names.length + 1) / 2));
      this.patch ??= { commits: [], files: new Map() };
      this.file = { path, from: path, isFile: true, added: [], passages: [] };
    } else if (/^[0-9a-f]{40}/.test(header)) {
      this.endPatch();
      this.patch = { commits: header.split(' '), files: new Map() };
    } else if (after('@@ ')) {
      this.endPassage();
      this.nextLine = Number(/\+(\d+)/.exec(header)?.[1]);
      this.passage = { line: this.nextLine, text: '' };
    } else if (this.file) {
      if (/^(?:new file mode|index \S+) 1[26]0000$/.test(header)) this.file.isFile = false;
      if (after('new file ')) this.file.from = undefined;
      if (after('rename from ')) this.file.from = unquote(after('rename from ') ?? '');
      if (after('rename to ')) this.file.path = unquote(after('rename to ') ?? '');
    }
  }
}

/** Streams `git diff-tree` with these arguments. */
export async function* readPatches(place: GitPlace, what: readonly string[], options: PatchOptions) {
  const { keep, skip = [], input, signal } = options;
  const args = [...PATCH, ...what, '--', ...skip.map((path) => `:(top,exclude,literal)${path}`)];
  const { stdout, finished } = startGit(place, args, { input, signal, env: { GIT_LITERAL_PATHSPECS: '0' } });
  const parser = new PatchParser(keep);
  // Awaited below; a failure to start must not count as unhandled until then.
  finished.catch(() => {});
  for await (const chunk of stdout.setEncoding('utf8')) {
    parser.write(chunk);
    yield* parser.finished.splice(0);
  }
  const { status, stderr } = await finished;
  if (status !== 0) throw gitFailure(args, stderr);
  parser.endPatch();
  yield* parser.finished;
}

/** For each moved file, its earlier path. It reads no lines, so it suits files of any size. */
export async function readMoves(place: GitPlace, base: string, tree: string): Promise<Map<string, string>> {
  const args = ['diff-tree', '-r', '-z', '--name-status', ...FIND_RENAMES, '--diff-filter=R', base, tree, '--'];
  const parts = fields(await git(place, args));
  const moves = new Map<string, string>();
  for (let at = 0; at < parts.length; at += 3) moves.set(parts[at + 2] ?? '', parts[at + 1] ?? '');
  return moves;
}
