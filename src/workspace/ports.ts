import { createServer } from 'node:net';
import { join } from 'node:path';
import { errorCode, Failure } from '../base/failure.ts';
import { fingerprint } from '../base/hash.ts';
import { PORTS_PER_REPO } from '../project/schema-workspace.ts';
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
  at: string;
}

// Above the usual dev servers, and below the ports that systems hand out for outgoing connections.
const POOL: PortRange = { first: 20_000, last: 29_999 };
// Except on Linux, a server on one address can share its port with a server on all of them, so each is tried.
const ADDRESSES = ['0.0.0.0', '::', ...(process.platform === 'linux' ? [] : ['127.0.0.1', '::1'])];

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

export async function portsInUse({ first, last }: PortRange): Promise<number[]> {
  const ports = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const free = await Promise.all(ports.map(isFree));
  return ports.filter((_, at) => !free[at]);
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

/** A range that no workspace on this machine holds and on which nothing listens. */
export function reservePorts(holder: Pick<Reservation, 'id' | 'name' | 'commonDir'>, size: number) {
  return withLock(join(machineStateDir(), 'ports'), async (): Promise<PortRange> => {
    const held = reservations();
    const slots = (POOL.last + 1 - POOL.first) / PORTS_PER_REPO;
    // A machine's users cannot see each other's reservations, so each starts somewhere else.
    const start = Number.parseInt(fingerprint(machineStateDir()).slice(0, 8), 16);
    for (let tried = 0; tried < slots; tried++) {
      const first = POOL.first + ((start + tried) % slots) * PORTS_PER_REPO;
      const last = first + size - 1;
      if (last > POOL.last || held.some((other) => other.first <= last && first <= other.last)) continue;
      if ((await portsInUse({ first, last })).length > 0) continue;
      ledger().write<Reservation>(`ports/${holder.id}`, { ...holder, first, last, at: new Date().toISOString() });
      return { first, last };
    }
    throw new Failure('unavailable', `No ports are left from ${POOL.first} to ${POOL.last}.`, 'kernel workspace clean');
  });
}

export function releasePorts(id: string): void {
  ledger().delete(`ports/${id}`);
}
