import { basename, join } from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { configValue, pathSettings } from '../../git/config.ts';
import type { Repo } from '../../git/repo.ts';
import { askGit, fields, git } from '../../git/run.ts';
import { remove, writeAtomic } from '../../store/files.ts';

const ABSOLUTE = 'kernel/hooks-path';
const RELATIVE = 'kernel/hooks-path-main';

export function pinnedFolder(repo: Repo): string {
  return join(repo.commonDir, 'kernel', 'hooks');
}

export function isPinnedPath(value: string): boolean {
  return withSlashes(value).endsWith('/kernel/hooks');
}

async function pinKeys(repo: Repo): Promise<string[]> {
  const listed = await askGit(repo, [
    'config',
    '--local',
    '-z',
    '--get-regexp',
    '^includeif\\..*\\.path$',
    `^${ABSOLUTE}`,
  ]);
  return fields(listed ?? '').map((entry) => entry.slice(0, entry.lastIndexOf('\n')));
}

export async function unpin(repo: Repo): Promise<void> {
  for (const key of await pinKeys(repo)) await git(repo, ['config', '--local', '--unset-all', key, `^${ABSOLUTE}`]);
  for (const name of [ABSOLUTE, RELATIVE]) remove(join(repo.commonDir, name));
}

/**
 * Points core.hooksPath at kernel's folder from the end of the repository's config. Tools that set the key write to
 * the [core] section further up, so this outranks them however often they run.
 */
export async function pin(repo: Repo): Promise<void> {
  const gitDir = withSlashes(repo.commonDir).replace(/[\\*?[\]]/g, '\\$&');
  const absolute = withSlashes(pinnedFolder(repo));
  // The main worktree's path is relative, so that its hooks survive a move of the repository.
  const main = basename(repo.commonDir) === '.git' ? ['**/.git', RELATIVE] : [gitDir, ABSOLUTE];
  const entries = [main, [`${gitDir}/worktrees/`, ABSOLUTE]].map(([pattern, file = '']) => ({
    key: `includeif.gitdir:${pattern}.path`,
    file,
  }));

  const [keys, settings] = await Promise.all([pinKeys(repo), pathSettings(repo, 'core.hooksPath')]);
  const isLast = isPinnedPath(settings.findLast(({ scope }) => scope === 'local')?.value ?? '');
  const isCurrent = isLast && keys.join() === entries.map(({ key }) => key).join();
  if (!isCurrent) await unpin(repo);
  writeAtomic(join(repo.commonDir, ABSOLUTE), `[core]\n\thooksPath = ${configValue(absolute)}\n`);
  writeAtomic(join(repo.commonDir, RELATIVE), '[core]\n\thooksPath = .git/kernel/hooks\n');
  if (!isCurrent) for (const { key, file } of entries) await git(repo, ['config', '--local', '--add', key, file]);
}
