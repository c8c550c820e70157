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

/** Drivers disagree on the slashes: `sqlite:///a.db` is relative to SQLAlchemy and absolute to most others. */
function readings(written: string): string[] {
  const slashes = /^\/*/.exec(written)?.[0].length ?? 0;
  const path = written.slice(slashes);
  return [[path], [`/${path}`], [path], [`/${path}`, path]][slashes] ?? [`/${path}`];
}

/** Where a workspace's copy goes. Undefined for a URL of another kind. */
export function planSqlite(url: string, roots: Roots, name: string): SqliteCopy | undefined {
  const [, scheme, written, query] = WITH_SCHEME.exec(url) ?? BARE_PATH.exec(url) ?? [];
  if (written === undefined) return undefined;
  if (/^\/*(?::memory:)?$/.test(written)) return { url };
  const { mainRoot, workspaceRoot, envFolder = '.' } = roots;
  // Prisma reads a relative path from its schema's folder.
  const folders = [envFolder, join(envFolder, 'prisma'), '.'].map((folder) => join(mainRoot, folder));
  const candidates = readings(written).flatMap((path) =>
    folders.map((folder) => ({ path, source: resolve(folder, path) })),
  );
  const found =
    candidates.find(({ source }) => existsSync(source)) ?? candidates.find(({ source }) => existsSync(dirname(source)));
  if (!found) return { url };

  const { path, source } = found;
  const isInCheckout = isInside(source, mainRoot);
  const copy = isInCheckout ? rerooted(source, mainRoot, workspaceRoot) : join(dirname(source), name + extname(source));
  // What the branch has checked out there is already the workspace's own.
  const files = existsSync(copy) ? undefined : { source, copy };
  if (isInCheckout && !isAbsolute(path)) return { url, files };
  const moved = isInCheckout ? copy : join(dirname(path), name + extname(source));
  return { url: `${scheme}${written.slice(0, -path.length)}${moved}${query}`, files };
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
