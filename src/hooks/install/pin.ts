import { basename, join, relative } from 'node:path';
import { withSlashes } from '../../base/paths.ts';
import { configValue, type PathSetting, pathSettings } from '../../git/config.ts';
import type { Repo } from '../../git/repo.ts';
import { askGit, fields, git } from '../../git/run.ts';
import { remove, writeAtomic } from '../../store/files.ts';

const ABSOLUTE = 'kernel/hooks-path';
const RELATIVE = 'kernel/hooks-path-moved';

export const INSTALL_PRE_COMMIT = 'env GIT_CONFIG=/dev/null pre-commit install && kernel doctor --fix';

const HEADER = `# Keeps git on kernel's hooks, which call those of any other core.hooksPath. To undo: kernel uninstall-hooks
# pre-commit refuses to install while it sees this setting. Run: ${INSTALL_PRE_COMMIT}
`;

export function isPin({ origin }: PathSetting): boolean {
  return [ABSOLUTE, RELATIVE].some((name) => withSlashes(origin).endsWith(`/${name}`));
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
 * Points core.hooksPath at the shims' folder from the end of the repository's config. Tools that set the key write to
 * the [core] section further up, so this outranks them whenever and however often they run.
 */
export async function pin(repo: Repo, folder: string): Promise<void> {
  const gitDir = withSlashes(repo.commonDir).replace(/[\\*?[\]]/g, '\\$&');
  const entries = [
    // Once the repository is moved, only this entry still applies.
    ...(basename(repo.commonDir) === '.git' ? [['**/.git', RELATIVE]] : []),
    [gitDir, ABSOLUTE],
    [`${gitDir}/worktrees/`, ABSOLUTE],
  ].map(([pattern, file = '']) => ({ key: `includeif.gitdir:${pattern}.path`, file }));

  const [keys, settings] = await Promise.all([pinKeys(repo), pathSettings(repo, 'core.hooksPath')]);
  const last = settings.findLast(({ scope }) => scope === 'local');
  const isCurrent = last && isPin(last) && keys.join() === entries.map(({ key }) => key).join();
  if (!isCurrent) await unpin(repo);
  const paths = { [ABSOLUTE]: folder, [RELATIVE]: join('.git', relative(repo.commonDir, folder)) };
  for (const [name, path] of Object.entries(paths)) {
    writeAtomic(join(repo.commonDir, name), `${HEADER}[core]\n\thooksPath = ${configValue(withSlashes(path))}\n`);
  }
  if (!isCurrent) for (const { key, file } of entries) await git(repo, ['config', '--local', '--add', key, file]);
}
