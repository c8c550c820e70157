import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Folder, Sandbox } from './sandbox.js';

/** A project on main, pushed, with the hooks installed. `.env` is ignored, so it is only in this checkout. */
export function project(config = {}, files = {}) {
  const tracked = { 'kernel.json': config, '.gitignore': '.env\n*.local\nnode_modules\n', ...files };
  const repo = new Sandbox().repo(tracked, { remote: true });
  repo.sh('kernel install-hooks');
  return repo;
}

/** Runs `workspace new`, and returns its folder with the command's answer as `made`. */
export function newWorkspace(repo, words) {
  const made = JSON.parse(repo.sh(`kernel workspace new ${words} --json`));
  return Object.assign(new Folder(repo.sandbox, made.path), { made });
}

/** A clone without hooks, in which a test does what a forge or a teammate would. */
export function teammate(repo) {
  const clone = repo.sandbox.folder(`teammate-${repo.path.split('/').at(-1)}`);
  clone.sh(`git clone -q '${repo.sh('git remote get-url origin')}' .`);
  return clone;
}

/** All that a workspace adds to a repository and to the machine. */
export function traces(repo) {
  const ports = repo.sandbox.home.at('.local/state/kernel/ports');
  return {
    worktrees: repo.sh('git worktree list --porcelain | grep ^worktree'),
    refs: repo.sh('git for-each-ref --format="%(refname)" refs/heads refs/kernel'),
    folders: readdirSync(join(repo.path, '..')).filter((name) => name.endsWith('.workspaces')),
    ports: ports.has('.') ? readdirSync(ports.path) : [],
    listed: repo.run('kernel workspace list --json').json.workspaces,
  };
}
