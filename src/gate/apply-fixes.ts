import { chmodSync, existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Failure } from '../base/failure.ts';
import { thisCommand } from '../base/next.ts';
import { listSome, unlessMissing } from '../base/text.ts';
import { type ChangedFile, diffTrees } from '../git/diff.ts';
import { stageFiles, writeTree } from '../git/index-file.ts';
import { checkedOutBytes, mergeBytes } from '../git/merge-file.ts';
import { readObjects } from '../git/objects.ts';
import type { Repo } from '../git/repo.ts';
import { temporaryBeside } from '../store/files.ts';
import { temporaryFolder } from '../store/state.ts';
import { say } from '../terminal/output.ts';
import type { Taken } from './changes.ts';

const FILES_AT_ONCE = 200;

type Sides = Record<'base' | 'theirs', Buffer>;

async function fixedContent(repo: Repo, file: ChangedFile, onDisk: Buffer, stored: Sides, folder: string) {
  if (onDisk.equals(stored.base)) return stored.theirs;
  const [base, theirs] = await Promise.all([
    checkedOutBytes(repo, file.baseOid, file.path),
    checkedOutBytes(repo, file.oid, file.path),
  ]);
  if (onDisk.equals(base)) return theirs;
  // Under autocrlf a file that an editor wrote has other line endings than a checkout would give it.
  const sides = onDisk.includes('\r\n') === base.includes('\r\n') ? { base, theirs } : stored;
  return mergeBytes(repo, folder, { ours: onDisk, ...sides });
}

function fixedMode(file: ChangedFile, mode: number): number {
  if (file.mode === file.baseMode) return mode;
  return file.mode === '100755' ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
}

/** Returns false where the file stays as it is, because the fix would overwrite an edit. */
async function fixOnDisk(repo: Repo, file: ChangedFile, stored: Sides, folder: string): Promise<boolean> {
  const path = join(repo.root, file.path);
  const stats = unlessMissing(() => lstatSync(path));
  if (!stats?.isFile()) return false;
  const onDisk = readFileSync(path);
  const content = await fixedContent(repo, file, onDisk, stored, folder);
  if (!content) return false;

  const draft = temporaryBeside(path);
  writeFileSync(draft, content, { mode: 0o600 });
  chmodSync(draft, fixedMode(file, stats.mode & 0o7777));
  // The merge took a moment, in which an editor may have saved.
  const isUntouched = unlessMissing(() => readFileSync(path).equals(onDisk)) === true;
  if (isUntouched) renameSync(draft, path);
  else rmSync(draft);
  return isUntouched;
}

export function indexChanged(): Failure {
  return new Failure('refused', 'What is staged changed while the checks ran.', thisCommand());
}

async function fixIndex(repo: Repo, tree: string, fixes: readonly ChangedFile[], index: string | undefined) {
  if ((await writeTree(repo, index)) !== tree) throw indexChanged();
  await stageFiles(repo, fixes, index);
  // `git commit PATH` commits a temporary index, and keeps the next real one in index.lock.
  const nextRealIndex = join(repo.gitDir, 'index.lock');
  if (basename(index ?? '').startsWith('next-index-') && existsSync(nextRealIndex))
    await stageFiles(repo, fixes, nextRealIndex);
}

/**
 * Takes the fixers' output to the index in one write, then to each file on disk where that keeps every edit.
 * `index` is the one that git is about to commit, where that is not the worktree's own.
 */
export async function applyFixes(
  repo: Repo,
  { change, source }: Taken,
  fixedTree: string,
  index?: string,
): Promise<void> {
  const fixes = await diffTrees(repo, change.tree, fixedTree);
  if (fixes.length === 0) return;
  if (source === 'staged') await fixIndex(repo, change.tree, fixes, index);

  const folder = temporaryFolder();
  const kept: string[] = [];
  for (let start = 0; start < fixes.length; start += FILES_AT_ONCE) {
    const batch = fixes.slice(start, start + FILES_AT_ONCE);
    const blobs = await readObjects(
      repo,
      batch.flatMap((file) => [file.baseOid, file.oid]),
    );
    for (const [at, file] of batch.entries()) {
      const [base, theirs] = [blobs[2 * at]?.content, blobs[2 * at + 1]?.content];
      if (!base || !theirs || !(await fixOnDisk(repo, file, { base, theirs }, folder))) kept.push(file.path);
    }
  }
  say([
    `  fixed   ${listSome(fixes.map((file) => file.path))}`,
    ...(kept.length > 0 ? [`  kept    ${listSome(kept)} as it is on disk, where the fix overlaps your edits`] : []),
  ]);
}
