import { createServer } from 'node:net';
import { join } from 'node:path';
import { errorCode, Failure } from '../base/failure.ts';
import { machineStateDir } from '../store/files.ts';
import { withLock } from '../store/lock.ts';
import { Records } from '../store/records.ts';

export interface PortRange {
  first: number;
  last: number;
}

export interface Reservation extends PortRange {
  /** The id of the workspace that holds it. */
  id: string;
  name: string;
  commonDir: string;
}

// Above the usual dev servers, and below the ports that systems hand out for outgoing connections.
const POOL: PortRange = { first: 20_000, last: 29_999 };
// macOS lets a server on one address share its port with a server on all of them, so each is tried.
const ADDRESSES = ['127.0.0.1', '::1', '0.0.0.0', '::'];

const ledger = () => new Records(machineStateDir());

function listenBriefly(port: number, host: string): Promise<number> {
  return new Promise((resolve, reject) => {
    const server = createServer().once('error', reject);
    server.listen({ port, host }, () => {
      const address = server.address();
      server.close(() => resolve(typeof address === 'object' && address ? address.port : port));
    });
  });
}

async function isFree(port: number): Promise<boolean> {
  for (const host of ADDRESSES) {
    // Any other error says that this machine has no such address, or lets nobody listen.
    if (errorCode(await listenBriefly(port, host).catch((error) => error)) === 'EADDRINUSE') return false;
  }
  return true;
}

/** A port for a short-lived server. The system picks it, so it lies in no workspace's range. */
export async function findFreePort(): Promise<number> {
  for (;;) {
    const port = await listenBriefly(0, '127.0.0.1');
    if (await isFree(port)) return port;
  }
}

export function reservations(): Reservation[] {
  return ledger().readAll('ports');
}

/** The lowest range that no workspace on this machine holds and on which nothing listens. */
export function reservePorts(holder: Omit<Reservation, keyof PortRange>, size: number, step: number) {
  return withLock(join(machineStateDir(), 'ports'), async (): Promise<PortRange> => {
    const held = reservations();
    for (let first = POOL.first; first + size - 1 <= POOL.last; first += step) {
      const last = first + size - 1;
      if (held.some((other) => other.first <= last && first <= other.last)) continue;
      const free = await Promise.all(Array.from({ length: size }, (_, offset) => isFree(first + offset)));
      if (free.includes(false)) continue;
      ledger().write<Reservation>(`ports/${holder.id}`, { ...holder, first, last });
      return { first, last };
    }
    throw new Failure('unavailable', `No ports are left from ${POOL.first} to ${POOL.last}.`, 'kernel workspace clean');
  });
}

export function releasePorts(id: string): void {
  ledger().delete(`ports/${id}`);
}
