import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../base/package.ts';
import { lines, listSome } from '../../base/text.ts';
import { pathSettings } from '../../git/config.ts';
import { openRepo, type Repo } from '../../git/repo.ts';
import { git, tryGit } from '../../git/run.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { readInstallation } from '../../project/project.ts';
import { listFolder } from '../../store/files.ts';
import { installHooks, refreshHooks } from '../install/install.ts';
import { isInstalled, usualFolder } from '../install/layout.ts';
import { INSTALL_PRE_COMMIT } from '../install/pin.ts';
import { appendedTo, hooksFolderInUse, isShim, movedFolder, scriptText } from '../install/shims.ts';
import { GATE_HOOKS, PROBE_ANSWER } from '../run-hook.ts';
import { type Diagnosis, fixable, ok } from './diagnosis.ts';

/** Has git itself start the hook. Only kernel's own shim is started, since another hook would do its real work. */
async function whyUnreached(repo: Repo, folder: string, hook: string): Promise<string | undefined> {
  const path = join(folder, hook);
  if (!isShim(path))
    return existsSync(path) ? `${folder} holds another tool's hook` : `git looks for hooks in ${folder}`;
  if (appendedTo(path)) return `lines were added to the end of ${path}, where they do not run`;
  const { stderr } = await tryGit(repo, ['hook', 'run', hook], { env: { KERNEL_PROBE: '1' } });
  const answered = new RegExp(`${PROBE_ANSWER} (\\S+)`).exec(stderr)?.[1];
  if (answered === version) return undefined;
  if (answered) return `the hooks run kernel ${answered}, and this is ${version}`;
  return stderr.includes('cannot find node')
    ? 'node or kernel is no longer where the hooks expect it'
    : lines(stderr)[0];
}

async function examineWorktree(repo: Repo): Promise<Diagnosis> {
  const folder = await hooksFolderInUse(repo);
  const reasons = await Promise.all(GATE_HOOKS.map((hook) => whyUnreached(repo, folder, hook)));
  const unreached = GATE_HOOKS.filter((_, at) => reasons[at]);
  if (unreached.length === 0) return ok(`git reaches every hook in ${repo.root}`);
  return fixable(`git does not reach ${listSome(unreached, 4)} in ${repo.root}: ${reasons.find(Boolean)}`, async () => {
    const isOverruled = (await pathSettings(repo, 'core.hooksPath')).some(({ scope }) => scope === 'worktree');
    if (isOverruled) await git(repo, ['config', '--worktree', '--unset-all', 'core.hooksPath']);
    await refreshHooks(repo);
  });
}

function examinePreCommit(repo: Repo, folder: string): Diagnosis[] {
  if (!existsSync(join(repo.root, '.pre-commit-config.yaml'))) return [];
  const scripts = [folder, movedFolder(folder), usualFolder(repo)].flatMap((parent) =>
    listFolder(parent).map((name) => scriptText(join(parent, name))),
  );
  if (scripts.some((text) => text?.includes('pre-commit.com'))) return [];
  return [
    { status: 'note', message: 'the hooks of .pre-commit-config.yaml are not installed', next: INSTALL_PRE_COMMIT },
  ];
}

export async function examineHooks(repo: Repo): Promise<Diagnosis[]> {
  if (!isInstalled(repo) && !readInstallation(repo))
    return [fixable('the hooks are not installed', () => installHooks(repo))];
  const diagnoses: Diagnosis[] = [];
  for (const { path, isMissing } of await listWorktrees(repo)) {
    if (isMissing)
      diagnoses.push({ status: 'note', message: `the worktree ${path} is gone`, next: 'git worktree prune' });
    else diagnoses.push(await examineWorktree(path === repo.root ? repo : await openRepo(path)));
  }
  return [...diagnoses, ...examinePreCommit(repo, await hooksFolderInUse(repo))];
}
