import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { projectRoot } from './sandbox.js';

/** Gives a folder this project's own tsc, Biome, vitest, Prettier, husky and the rest, as really installed packages. */
export function withNodeModules(folder) {
  const from = join(projectRoot, 'node_modules');
  folder.sh('cp -al "$FROM" node_modules 2>/dev/null || { rm -rf node_modules && cp -a "$FROM" node_modules; }', {
    env: { FROM: from },
  });
  return folder;
}

export function toolPath(name) {
  return join(projectRoot, 'node_modules/.bin', name);
}

/** Lets npm in a sandbox use this machine's registry settings and cache. */
export function npmEnv() {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(?:NODE_EXTRA_CA_CERTS|(?:https?|no)_proxy)$/i.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
    npm_config_cache: process.env.npm_config_cache ?? join(homedir(), '.npm'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
  };
}

export async function until(condition) {
  const deadline = Date.now() + 60_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Still not true: ${condition}`);
    await sleep(10);
  }
}

/** A command that says it has started, then waits for the test. Only its first run waits. */
export const PAUSE = 'echo $$ > "$RUNS.started"; until [ -e "$RUNS.go" ]; do sleep 0.02; done';

/** Starts a command whose check runs PAUSE, calls `meanwhile` during the pause, and lets the check go on. */
export async function during(folder, command, meanwhile) {
  const running = folder.start(command);
  await until(() => existsSync(`${folder.sandbox.env.RUNS}.started`));
  await meanwhile(running);
  folder.sh('touch "$RUNS.go"');
  return running.done;
}

/** All that a hook could lose: files with their modes, the index, the stash and HEAD. */
export function snapshot(repo) {
  return repo.sh(`
    find . -name .git -prune -o -name node_modules -prune -o -type f -exec cksum {} + | sort
    find . -name .git -prune -o -name node_modules -prune -o \\( -type l -o -type f -perm -100 \\) -print | sort
    git ls-files --stage -v; git stash list; git rev-parse HEAD`);
}

export function numberedLines(count, edits = {}) {
  return Array.from({ length: count }, (_, at) => `${edits[at + 1] ?? `line ${at + 1}`}\n`).join('');
}
