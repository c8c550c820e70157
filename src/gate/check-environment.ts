import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { packagePath } from '../base/package.ts';
import { rerooted } from '../base/paths.ts';
import { environmentWithout, LOCAL_VARIABLES } from '../git/run.ts';
import type { CheckConfig } from '../project/schema.ts';
import { virtualenvsIn } from './install-state.ts';

// With git's own variables set, a test's `git init` would act on the real repository.
const OF_THE_HOOK = [...LOCAL_VARIABLES, 'GIT_AUTHOR_DATE', 'GIT_REFLOG_ACTION', 'KERNEL_HOOK'];
const PATH_LISTS = ['PATH', 'PYTHONPATH', 'NODE_PATH', 'VIRTUAL_ENV'];

/** What `git commit` adds for its hooks. It exports no committer, so with one set the author is the user's own too. */
function ofTheCommit(): string[] {
  const { GIT_AUTHOR_DATE, GIT_COMMITTER_NAME, GIT_EDITOR } = process.env;
  return [
    ...(GIT_AUTHOR_DATE && !GIT_COMMITTER_NAME ? ['GIT_AUTHOR_NAME', 'GIT_AUTHOR_EMAIL'] : []),
    ...(GIT_EDITOR === ':' ? ['GIT_EDITOR'] : []),
  ];
}

function programFolders(folder: string): string[] {
  const scripts = process.platform === 'win32' ? 'Scripts' : 'bin';
  return [
    join(folder, 'node_modules', '.bin'),
    ...virtualenvsIn(folder).map((virtualenv) => join(virtualenv, scripts)),
  ];
}

function joinList(...entries: (string | undefined)[]): string {
  return [...new Set(entries.filter(Boolean))].join(delimiter);
}

/** The environment of a command that runs in `root`, which is the worktree `realRoot` or its scratch checkout. */
export function checkEnvironment({ run, cwd = '.' }: Pick<CheckConfig, 'run' | 'cwd'>, realRoot: string, root: string) {
  // Windows spells it Path, and a copy of the environment is no longer blind to case.
  const env: NodeJS.ProcessEnv = {
    ...environmentWithout([...OF_THE_HOOK, ...ofTheCommit(), 'Path']),
    PATH: process.env.PATH,
    KERNEL_CHECK: '1',
  };
  const folder = join(root, cwd);

  if (root !== realRoot) {
    const moved = (entry: string) => [rerooted(entry, realRoot, root)].find((twin) => existsSync(twin)) ?? entry;
    for (const name of PATH_LISTS) env[name] &&= env[name].split(delimiter).map(moved).join(delimiter);
    // An editable install in a virtualenv outside the repository would import the files on disk.
    if (['pyproject.toml', 'setup.py'].some((name) => existsSync(join(folder, name)))) {
      env.PYTHONPATH = joinList(existsSync(join(folder, 'src')) ? join(folder, 'src') : folder, env.PYTHONPATH);
    }
  }
  const ownLintStaged = /\blint-staged\b/.test(run) ? packagePath('node_modules', '.bin') : undefined;
  env.PATH = joinList(
    ...programFolders(folder),
    ...programFolders(root),
    env.PATH,
    dirname(process.execPath),
    ownLintStaged,
  );
  return env;
}
