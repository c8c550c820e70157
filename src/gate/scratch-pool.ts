import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import { isRunning } from '../base/shell.ts';
import { readText, unlessMissing } from '../base/text.ts';
import { listFolder, machineCacheDir, remove } from '../store/files.ts';

const KEPT_SCRATCHES = 8;
const IDLE = 'idle';
const BUSY = 'busy-';
const JUST_CREATED_MS = 60_000;

/**
 * A slot is a folder with one checkout and one marker. Whoever renames `idle` to `busy-<pid>` has it, so nobody ever
 * waits for a lock, and a slot whose holder was killed is thrown away instead of trusted.
 */
export interface Lease {
  slot: string;
  root: string;
  release(): void;
}

function poolDir(): string {
  return join(machineCacheDir(), 'scratch');
}

function slots(prefix = ''): string[] {
  return listFolder(poolDir())
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(poolDir(), name));
}

function usedAt(slot: string): number {
  return statSync(slot, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function take(slot: string): boolean {
  return unlessMissing(() => renameSync(join(slot, IDLE), join(slot, BUSY + process.pid)) ?? true) ?? false;
}

function isAbandoned(slot: string): boolean {
  const names = listFolder(slot);
  const holder = names.find((name) => name.startsWith(BUSY));
  if (holder) return !isRunning(Number(holder.slice(BUSY.length))) && existsSync(join(slot, holder));
  return !names.includes(IDLE) && Date.now() - usedAt(slot) > JUST_CREATED_MS;
}

/** Removes the checkouts of killed runs and of deleted worktrees, and the least recently used beyond the bound. */
export function pruneScratches(): void {
  let kept = 0;
  for (const slot of slots().sort((a, b) => usedAt(b) - usedAt(a))) {
    const isWanted = kept < KEPT_SCRATCHES && existsSync(readText(join(slot, 'worktree')) ?? '');
    if (isAbandoned(slot) || (!isWanted && take(slot))) remove(slot);
    else kept++;
  }
}

export function removeScratchesOf(worktree: string): void {
  for (const slot of slots(fingerprint(worktree))) if (isAbandoned(slot) || take(slot)) remove(slot);
}

export function leaseScratch(worktree: string): Lease {
  let slot = slots(fingerprint(worktree)).find(take);
  if (!slot) {
    mkdirSync(poolDir(), { recursive: true });
    slot = mkdtempSync(join(poolDir(), `${fingerprint(worktree)}-`));
    writeFileSync(join(slot, BUSY + process.pid), '');
    writeFileSync(join(slot, 'worktree'), worktree);
  }
  pruneScratches();
  const real = realpathSync(slot);
  // Tools such as Docker Compose name things after their folder.
  const root = join(real, 'checkout', basename(worktree));
  return { slot: real, root, release: () => renameSync(join(real, BUSY + process.pid), join(real, IDLE)) };
}
