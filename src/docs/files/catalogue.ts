import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../base/package.ts';
import { readText, unlessMissing } from '../../base/text.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { writeAtomic } from '../../store/files.ts';
import { type DocFacts, parseDoc } from './doc.ts';
import { isDocPath, isForeign } from './layout.ts';

type Entries = Record<string, { stamp: string; facts: DocFacts }>;

/** Links are not followed: one may lead anywhere on this machine. */
function docsUnder(root: string, folder = ''): string[] {
  const entries = unlessMissing(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = folder + entry.name;
    if (entry.isDirectory()) return isForeign(`${path}/`) ? [] : docsUnder(root, `${path}/`);
    return entry.isFile() && isDocPath(path) ? [path] : [];
  });
}

function readCache(file: string): Entries {
  try {
    const cache = JSON.parse(readText(file) ?? '{}');
    return cache.version === version ? cache.entries : {};
  } catch {
    return {};
  }
}

/** The frontmatter of every doc on disk. Only files that changed since the last call are opened. */
export function readCatalogue(home: DocsHome): DocFacts[] {
  const file = join(home.repo.gitDir, 'kernel-docs-cache');
  const cached = readCache(file);
  const entries: Entries = {};
  for (const path of docsUnder(home.path).sort()) {
    const absolute = `${home.path}/${path}`;
    const stats = statSync(absolute, { throwIfNoEntry: false });
    const stamp = `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
    if (cached[path]?.stamp === stamp) {
      entries[path] = cached[path];
    } else {
      const { body: _body, ...facts } = parseDoc(path, readText(absolute) ?? '');
      entries[path] = { stamp, facts };
    }
  }
  try {
    const isStale = Object.keys(entries).some((path) => entries[path] !== cached[path]);
    if (isStale) writeAtomic(file, JSON.stringify({ version, entries }));
  } catch {
    // In an agent's sandbox the git dir is read-only, and the answer is the same without a cache.
  }
  return Object.values(entries).map(({ facts }) => facts);
}
