import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { isInside } from './paths.ts';
import { lines } from './text.ts';

export interface Occupant {
  pid: number;
  command: string;
}

/** A process may end at any moment, and another user's cannot be looked into. */
function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function fromProc(isWithin: (path: string) => boolean): Occupant[] {
  const pids = readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const open = (ifReadable(() => readdirSync(`/proc/${pid}/fd`)) ?? []).map((number) => `fd/${number}`);
    const links = ['cwd', 'exe', ...open];
    if (!links.some((link) => isWithin(ifReadable(() => readlinkSync(`/proc/${pid}/${link}`)) ?? ''))) return [];
    return { pid: Number(pid), command: ifReadable(() => readFileSync(`/proc/${pid}/comm`, 'utf8').trim()) ?? '' };
  });
}

function fromLsof(isWithin: (path: string) => boolean): Occupant[] | undefined {
  const { stdout, error } = spawnSync('lsof', ['-nPw', '-d', 'cwd', '-Fpcn'], { cwd: '/', encoding: 'utf8' });
  if (error) return undefined;
  return stdout.split(/^p/m).flatMap((entry) => {
    const [pid, ...facts] = lines(entry);
    const fact = (tag: string) => facts.find((line) => line.startsWith(tag))?.slice(1) ?? '';
    return isWithin(fact('n')) ? { pid: Number(pid), command: fact('c') } : [];
  });
}

/** The other processes that work in these folders, or undefined where the system cannot be asked. */
export function occupantsOf(folders: readonly string[]): Occupant[] | undefined {
  const isWithin = (path: string) => folders.some((folder) => isInside(path, folder));
  return (process.platform === 'linux' ? fromProc : fromLsof)(isWithin)?.filter(({ pid }) => pid !== process.pid);
}
