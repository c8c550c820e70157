import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, Failure } from '../base/failure.ts';
import { retryAfter } from '../base/next.ts';

const STALE_MS = 10_000;
const PATIENCE_MS = 60_000;

/** Runs `work` while no other process holds `path`. A killed holder's lock lapses after ten seconds. */
export async function withLock<T>(path: string, work: () => T | Promise<T>, patienceMs = PATIENCE_MS): Promise<T> {
  const { lock } = await import('proper-lockfile');
  mkdirSync(dirname(path), { recursive: true });
  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline) {
    // The library's own retries would also wait out a denied write.
    const release = await lock(path, { realpath: false, stale: STALE_MS }).catch((error) => {
      if (errorCode(error) !== 'ELOCKED') throw error;
    });
    if (release) {
      try {
        return await work();
      } finally {
        await release();
      }
    }
    await sleep(10 + Math.random() * 40);
  }
  throw new Failure('unavailable', `Another kernel process still holds ${path}.lock.`, retryAfter('let it finish'));
}
