import { existsSync, mkdirSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { isInside, rerooted } from '../../base/paths.ts';
import type { Client } from './client.ts';

export interface Roots {
  mainRoot: string;
  workspaceRoot: string;
  /** The env file's folder, from either root. */
  envFolder?: string;
}

export interface SqliteCopy {
  url: string;
  /** Undefined where there is nothing to copy or to drop. */
  files?: { source: string; copy: string };
}

const WITH_SCHEME = /^((?:jdbc:)?(?:sqlite3?(?:\+\w+)?|file):)([^?]*)(.*)$/i;
const BARE_PATH = /^()([^:?]*\.(?:db|sqlite)3?)(\?.*|)$/i;

/** Drivers disagree on three slashes: `sqlite:///data/a.db` is relative to SQLAlchemy and absolute to most others. */
function pathOf(written: string, mainRoot: string): string {
  const path = written.replace(/^\/+/, '');
  const slashes = written.length - path.length;
  if (slashes !== 3) return slashes === 0 || slashes === 2 ? path : `/${path}`;
  const [top = ''] = path.split('/');
  return existsSync(join(mainRoot, path)) || !existsSync(`/${top}`) ? path : `/${path}`;
}

/** Where a workspace's copy goes. Undefined for a URL of another kind. */
export function planSqlite(url: string, roots: Roots, name: string): SqliteCopy | undefined {
  const [, scheme, written, query] = WITH_SCHEME.exec(url) ?? BARE_PATH.exec(url) ?? [];
  if (written === undefined) return undefined;
  if (/^\/*(?::memory:)?$/.test(written)) return { url };
  const { mainRoot, workspaceRoot, envFolder = '.' } = roots;
  // Prisma reads a relative path from its schema's folder.
  const folders = [envFolder, join(envFolder, 'prisma'), '.'].map((folder) => join(mainRoot, folder));
  const path = pathOf(written, mainRoot);
  const source = folders.map((folder) => resolve(folder, path)).find(existsSync) ?? resolve(mainRoot, envFolder, path);
  const isInCheckout = isInside(source, mainRoot);
  const copy = isInCheckout ? rerooted(source, mainRoot, workspaceRoot) : join(dirname(source), name + extname(source));
  // What the branch has checked out there is already the workspace's own.
  const files = existsSync(copy) ? undefined : { source, copy };
  if (isInCheckout && !isAbsolute(path)) return { url, files };
  return { url: `${scheme}${written.slice(0, -path.length)}${copy}${query}`, files };
}

export async function copySqlite(client: Client, source: string, copy: string): Promise<void> {
  if (!existsSync(source)) return;
  mkdirSync(dirname(copy), { recursive: true });
  // A backup, unlike a copy of the file, is of one moment and has what is still in the write-ahead log.
  const input = `.timeout 30000\nBEGIN;\nSELECT count(*) FROM sqlite_master;\n.backup ${JSON.stringify(copy)}\n`;
  await client({
    args: ['sqlite3', '-init', '/dev/null', '-bail', source],
    input,
    env: process.env,
    comesWith: 'sqlite3',
  });
}

export function sqliteFiles(path: string): string[] {
  return ['', '-wal', '-shm', '-journal'].map((suffix) => path + suffix);
}
