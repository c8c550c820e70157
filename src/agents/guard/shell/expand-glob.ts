import { readdirSync } from 'node:fs';
import { join, parse, resolve, sep } from 'node:path';

const GLOB = /[*?[{]/;
const MOST_MATCHES = 2000;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A shell, too, finds no match in what it cannot list.
    return [];
  }
}

/** The absolute paths that a word stands for: itself, and what its braces and wildcards match on disk. */
export async function expandGlob(word: string, cwd: string): Promise<string[]> {
  if (!GLOB.test(word) || word.length > 1000) return [resolve(cwd, word)];
  const { default: micromatch } = await import('micromatch');
  const patterns = word.includes('..') ? [word] : micromatch.braces(word, { expand: true });
  return patterns.flatMap((pattern) => {
    const path = resolve(cwd, pattern);
    const { root } = parse(path);
    let found = [root];
    for (const part of path.slice(root.length).split(sep)) {
      const matchesIn = (folder: string) => (GLOB.test(part) ? [part, ...micromatch(namesIn(folder), part)] : [part]);
      found = found.flatMap((folder) => matchesIn(folder).map((name) => join(folder, name))).slice(0, MOST_MATCHES);
    }
    return found;
  });
}
