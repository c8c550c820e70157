import micromatch from 'micromatch';

export type PathTest = (path: string) => boolean;

function compile(written: string, nocase: boolean): PathTest {
  const glob = written.replace(/^\.?\//, '').replace(/\/$/, '');
  // Bare parentheses are a folder's name, as in `app/(shop)/`, and not a group.
  const escaped = glob.replace(/(?<![@!+*?\\])\(([^()|]*)\)/g, '\\($1\\)');
  const pattern = micromatch.makeRe(written.endsWith('/') ? `${escaped}/**` : escaped, { dot: true, nocase });
  // The `s` flag lets a star cross a newline in a name.
  const expression = new RegExp(pattern.source, `${pattern.flags}s`);
  const byName = !written.includes('/');
  return (path) =>
    expression.test(byName ? path.slice(path.lastIndexOf('/') + 1) : path) || path.startsWith(`${glob}/`);
}

function anyOf(globs: readonly string[], ignoreCase: boolean): PathTest {
  let tests: PathTest[] | undefined;
  return (path) => {
    tests ??= globs.map((glob) => compile(glob, ignoreCase));
    return tests.some((test) => test(path));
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
  return globs.includes(branch) || micromatch.isMatch(branch, globs, { dot: true });
}
