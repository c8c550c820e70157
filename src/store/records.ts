import { createHmac, randomBytes } from 'node:crypto';
import { linkSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, newerKernel } from '../base/failure.ts';
import { readText, unlessMissing } from '../base/text.ts';
import { listFolder, temporaryBeside, writeAtomic } from './files.ts';

const FORMAT = 1;

/**
 * JSON records in a folder, each signed together with its name. One that was edited, cut short, renamed or copied
 * from another repository reads as missing. Names use `/` between folders.
 */
export class Records {
  readonly folder: string;
  #key: string | undefined;

  constructor(folder: string) {
    this.folder = folder;
  }

  read<T>(name: string): T | undefined {
    let stored: { format?: number; record?: T; signature?: string } | null;
    try {
      stored = JSON.parse(readText(this.path(name)) ?? 'null');
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      throw error;
    }
    if (!stored || !this.#readKey() || stored.signature !== this.#sign(name, stored.format, stored.record)) return;
    if (stored.format === FORMAT) return stored.record;
    throw newerKernel(this.path(name));
  }

  write<T>(name: string, record: T): void {
    if (!this.#readKey()) this.#createKey();
    const signature = this.#sign(name, FORMAT, record);
    writeAtomic(this.path(name), `${JSON.stringify({ format: FORMAT, record, signature })}\n`);
  }

  /** The full names of the records in a group, sorted. */
  list(group: string): string[] {
    return listFolder(join(this.folder, group))
      .filter((file) => file.endsWith('.json'))
      .map((file) => `${group}/${file.slice(0, -'.json'.length)}`);
  }

  readAll<T>(group: string): T[] {
    return this.list(group).flatMap((name) => this.read<T>(name) ?? []);
  }

  /** Returns false where there was no such record. */
  delete(name: string): boolean {
    return unlessMissing(() => unlinkSync(this.path(name)) ?? true) ?? false;
  }

  path(name: string): string {
    return join(this.folder, `${name}.json`);
  }

  #sign(name: string, format: unknown, record: unknown): string {
    return createHmac('sha256', this.#readKey() ?? '')
      .update(JSON.stringify([name, format, record]))
      .digest('hex');
  }

  #readKey(): string | undefined {
    this.#key ??= readText(join(this.folder, 'key'));
    return this.#key;
  }

  #createKey(): void {
    const path = join(this.folder, 'key');
    const draft = temporaryBeside(path);
    writeAtomic(draft, randomBytes(32).toString('hex'), 0o600);
    try {
      // A link never replaces a file, so of two first writers one key wins.
      linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    } finally {
      unlinkSync(draft);
    }
  }
}

let lastStamp = 0;

/** A prefix that makes names sort by the time they were made. */
export function timeStamp(): string {
  lastStamp = Math.max(Date.now(), lastStamp + 1);
  return String(lastStamp);
}
