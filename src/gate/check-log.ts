import { createHash } from 'node:crypto';
import { closeSync, fstatSync, mkdirSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, remove } from '../store/files.ts';
import { timeStamp } from '../store/records.ts';
import { plainLines } from '../terminal/output.ts';

const KEPT_LOGS = 200;
const BLOCK_BYTES = 64 * 1024;
const SHOWN_LINES = 40;
const SHOWN_LINE_LENGTH = 400;

/** A command's output goes straight to a file, so its size costs no memory. */
export class CheckLog {
  readonly path: string;
  readonly descriptor: number;

  constructor(folder: string, check: string) {
    mkdirSync(folder, { recursive: true });
    for (const name of listFolder(folder).slice(0, -KEPT_LOGS)) remove(join(folder, name));
    this.path = join(folder, `${timeStamp()}-${process.pid}-${check.replace(/[^\w-]/g, '_').slice(0, 60)}.log`);
    this.descriptor = openSync(this.path, 'a+', 0o600);
  }

  hash(): string {
    const hash = createHash('sha256');
    const { size } = fstatSync(this.descriptor);
    for (let position = 0; position < size; position += BLOCK_BYTES) hash.update(this.#block(position));
    return hash.digest('hex');
  }

  tail(): string[] {
    const all = plainLines(this.#block(Math.max(0, fstatSync(this.descriptor).size - BLOCK_BYTES)).toString());
    const shown = all.slice(-SHOWN_LINES).map((line) => line.slice(0, SHOWN_LINE_LENGTH));
    return all.length > SHOWN_LINES ? ['[earlier output is in the full log]', ...shown] : shown;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  #block(position: number): Buffer {
    const block = Buffer.allocUnsafe(BLOCK_BYTES);
    return block.subarray(0, readSync(this.descriptor, block, 0, BLOCK_BYTES, position));
  }
}
