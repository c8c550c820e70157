import translatedGlobs from './translated-globs.json';

export type PathTest = (path: string) => boolean;

/** The build fills this with the built-in globs: translating them at each commit would cost more than all else. */
const translated = new Map<string, string>(translatedGlobs);

/** Loaded at first use, since a project without globs of its own never needs it. */
export function micromatch(): typeof import('micromatch') {
  return require('micromatch');
}

function bare(written: string): string {
  return written.replace(/^\.?\//, '').replace(/\/$/, '');
}

export function globSource(written: string): string {
  // Bare parentheses are a folder's name, as in `app/(shop)/`, and not a group.
  const escaped = bare(written).replace(/(?<![@!+*?\\])\(([^()|]*)\)/g, '\\($1\\)');
  return micromatch().makeRe(written.endsWith('/') ? `${escaped}/**` : escaped, { dot: true }).source;
}

/** Compiling is what a commit pays for, so many globs become two expressions: one for names, one for paths. */
function compile(globs: readonly string[]): PathTest {
  const union = (some: readonly string[]) => {
    const sources = some.map((glob) => translated.get(glob) ?? globSource(glob));
    // The `s` flag lets a star cross a newline in a name.
    return sources.length > 0 ? new RegExp(sources.join('|'), 's') : undefined;
  };
  const names = union(globs.filter((glob) => !glob.includes('/')));
  const paths = union(globs.filter((glob) => glob.includes('/')));
  const folders = globs.map((glob) => `${bare(glob)}/`);
  return (path) =>
    names?.test(path.slice(path.lastIndexOf('/') + 1)) ||
    paths?.test(path) ||
    folders.some((folder) => path.startsWith(folder));
}

function anyOf(globs: readonly string[], ignoreCase: boolean): PathTest {
  const folded = (text: string) => (ignoreCase ? text.toLowerCase() : text);
  let test: PathTest | undefined;
  return (path) => {
    test ??= compile(globs.map(folded));
    return test(folded(path));
  };
}

/**
 * Tests paths from the repository's root. A glob without a slash matches a file's name in any folder, a folder's
 * path matches all that is in it, and a glob that starts with `!` excludes.
 */
export function globTest(globs: readonly string[], { ignoreCase = false } = {}): PathTest {
  const wanted = globs.filter((glob) => !glob.startsWith('!'));
  const unwanted = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const includes = wanted.length === 0 && unwanted.length > 0 ? () => true : anyOf(wanted, ignoreCase);
  const excludes = anyOf(unwanted, ignoreCase);
  return (path) => includes(path) && !excludes(path);
}

/** Branch names match as a whole: `main` is not `feature/main`. */
export function matchesBranch(branch: string, globs: readonly string[]): boolean {
  return globs.some(
    (glob) => glob === branch || (/[^\w/.-]/.test(glob) && micromatch().isMatch(branch, glob, { dot: true })),
  );
}
