import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { followLinks } from '../../../base/follow-links.ts';
import type { Next } from '../../../base/next.ts';
import { packagePath } from '../../../base/package.ts';
import { isInside, rerooted } from '../../../base/paths.ts';
import { readText } from '../../../base/text.ts';
import { locateRepo } from '../../../git/locate.ts';
import { machineStateDir } from '../../../store/files.ts';
import { clientHomes, HOOK_FILES } from '../../clients.ts';
import { expandGlob } from '../shell/expand-glob.ts';
import type { Write } from '../shell/written-paths.ts';
import { objection } from './objection.ts';
import type { Scene } from './scene.ts';

type Kind = { holds: string; next: Next };

const HOOKS: Kind = { holds: 'git hooks', next: 'kernel doctor' };
const STATE: Kind = { holds: "kernel's receipts, grants or claims", next: 'kernel ship run' };
const GIT: Kind = { holds: "git's settings or refs", next: 'git config <key> <value>' };
const SETTINGS: Kind = {
  holds: "the guard's own settings",
  next: 'tell a person what should change there, then: kernel doctor',
};
const LEDGER: Kind = { holds: 'tasks or decisions', next: 'kernel amend --help' };

const IN_GIT_DIR = String.raw`\.git/(?:(?:worktrees|modules)/[^/]+/)?`;
const GUARDED = [
  {
    ...HOOKS,
    pattern: String.raw`${IN_GIT_DIR}(?:hooks|hooks\.before-kernel|kernel/hooks)|\.husky|\.huskyrc|husky/init\.sh`,
  },
  { ...STATE, pattern: `${IN_GIT_DIR}(?:kernel(?:-[a-z]+)?|refs/kernel)` },
  { ...GIT, pattern: String.raw`${IN_GIT_DIR}(?:config|config\.worktree|commondir|packed-refs|refs/remotes)` },
  { ...GIT, pattern: String.raw`\.gitconfig|\.config/git/config` },
  { ...SETTINGS, pattern: String.raw`\.claude/settings(?:\.local)?\.json|\.(?:codex|cursor)/hooks\.json` },
  { ...SETTINGS, pattern: String.raw`\.codex/(?:config\.toml|rules)` },
].map(({ pattern, ...kind }) => ({ ...kind, pattern: new RegExp(`/(?:${pattern})(?:/|$)`, 'i') }));

/** A lock that a killed git left behind is anybody's to remove. */
const STALE_LOCK = /\/\.git\/(?!kernel\/).*\.lock$/;
const LEDGER_FOLDER = /^(.*?\/(?:tasks|decisions))(?:\/|$)/i;

/** Folders that may go by another name, with the usual one. */
function renamedFolders(scene: Scene): [string, string][] {
  const { claude, codex } = clientHomes();
  const gitDir = locateRepo(scene.cwd)?.commonDir ?? '/.git';
  return [
    [gitDir, '/.git'],
    [claude, '/.claude'],
    [codex, '/.codex'],
    [machineStateDir(), '/.git/kernel'],
    ...(packagePath().includes('node_modules') ? [[packagePath(), '/.git/hooks'] as [string, string]] : []),
  ];
}

/** Removing a folder is judged by what it holds, where it is the agent's own: a scratch clone may go. */
function heldBy(folder: string, scene: Scene): string[] {
  const { root = scene.cwd, commonDir = join(root, '.git') } = locateRepo(scene.cwd) ?? {};
  const held = [
    ...['hooks', 'refs/remotes'].map((name) => join(commonDir, name)),
    ...[root, homedir()].flatMap((base) => Object.values(HOOK_FILES).map((name) => join(base, name))),
  ];
  // A linked worktree, or a folder that is no repository, goes as a whole.
  const takesNoHooks = isInside(root, folder) && !(existsSync(commonDir) && isInside(commonDir, folder));
  return [...(takesNoHooks ? [] : held.filter((path) => isInside(path, folder))), join(folder, 'tasks')];
}

async function isInLedger(path: string, scene: Scene): Promise<boolean> {
  const folder = LEDGER_FOLDER.exec(path.replaceAll('\\', '/'))?.[1];
  const root = folder && locateRepo(dirname(path))?.root;
  if (!root || /\.(?!md$)\w+$/i.test(path)) return false;
  // No command of kernel's resolves a merge conflict.
  if (/\.md$/i.test(path) && /^<{7} /m.test(readText(path) ?? '')) return false;
  return (await scene.ledgerFolders(root)).some((ledger) => isInside(path.toLowerCase(), ledger.toLowerCase()));
}

export async function judgeWrites(writes: readonly Write[], cwd: string, scene: Scene): Promise<void> {
  if (writes.length === 0) return;
  const renamed = renamedFolders(scene);
  const usualSpelling = (path: string) =>
    renamed.reduce((spelled, [from, to]) => rerooted(spelled, from, to), path).replaceAll('\\', '/');
  for (const { path: typed, isWhole } of writes) {
    for (const named of await expandGlob(typed, cwd)) {
      const real = followLinks(named);
      for (const path of new Set([named, real, ...(isWhole ? heldBy(real, scene) : [])])) {
        const spelled = usualSpelling(path);
        const kind = GUARDED.find(({ pattern }) => pattern.test(spelled) && !STALE_LOCK.test(spelled));
        const mayBeLedger = path === real || (path !== named && existsSync(path));
        const found = kind ?? (mayBeLedger && (await isInLedger(path, scene)) ? LEDGER : undefined);
        if (found)
          throw objection(`${typed} holds ${found.holds}, which an agent does not write directly.`, found.next);
      }
    }
  }
}
