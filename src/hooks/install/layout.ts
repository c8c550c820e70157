import { existsSync, lstatSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { packagePath } from '../../base/package.ts';
import { withSlashes } from '../../base/paths.ts';
import { pathSettings } from '../../git/config.ts';
import type { Repo } from '../../git/repo.ts';
import { dependsOn, readManifest } from '../../project/manifest.ts';
import { GATE_HOOKS, PULL_HOOKS } from '../run-hook.ts';
import { isPinnedPath, pin, pinnedFolder, unpin } from './pin.ts';
import { isShim, placeShims, removeShims, scriptText, shimSetting } from './shims.ts';

/** Hooks that kernel only passes on. */
const USUAL_HOOKS = [
  'applypatch-msg',
  'post-applypatch',
  'post-checkout',
  'post-commit',
  'pre-applypatch',
  'pre-auto-gc',
  'pre-merge-commit',
  'pre-rebase',
];
/** These run often, or change git's behaviour by existing, so they get a shim only where there is a script. */
const RARE_HOOKS = ['post-index-change', 'reference-transaction', 'sendemail-validate'];
const HUSKY_STUB = /^\. .*\/h"$/m;

/** Where git looked for hooks before kernel came. */
export interface Layout {
  /** core.hooksPath as others set it. */
  foreign: string | undefined;
  /** The folder of husky's tracked scripts. */
  husky: string | undefined;
  /** Whether kernel needs a folder of its own, since the usual one is not the one that git would run. */
  isPinned: boolean;
}

export function usualFolder(repo: Repo): string {
  return join(repo.commonDir, 'hooks');
}

export function isInstalled(repo: Repo): boolean {
  return [usualFolder(repo), pinnedFolder(repo)].some((folder) =>
    GATE_HOOKS.some((hook) => isShim(join(folder, hook))),
  );
}

export async function surveyHooks(repo: Repo): Promise<Layout> {
  const settings = await pathSettings(repo, 'core.hooksPath');
  const set = settings.findLast(
    ({ scope, value }) => scope !== 'worktree' && scope !== 'command' && !isPinnedPath(value),
  )?.value;
  const namesUsual = set !== undefined && (set === '.git/hooks' || resolve(set) === usualFolder(repo));
  const foreign = namesUsual ? undefined : set;
  // In a fresh clone husky has not run yet, and would take the hooks over at the first `npm install`.
  const expected =
    dependsOn(readManifest(repo.root), 'husky') && existsSync(join(repo.root, '.husky')) ? '.husky' : undefined;
  const husky =
    /^(.*)\/_\/?$|^(.*\.husky)\/?$/
      .exec(foreign ?? '')
      ?.slice(1)
      .find(Boolean) ?? expected;
  const isLinked = lstatSync(usualFolder(repo), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  return { foreign, husky, isPinned: set !== undefined || husky !== undefined || isLinked };
}

/** The script that git would run for a hook if core.hooksPath were not kernel's, husky's own scripts aside. */
function earlierScript(repo: Repo, { foreign, husky }: Layout, hook: string, ranUsualFolder: boolean): string {
  const usual = join(usualFolder(repo), hook);
  const kept = (ranUsualFolder || !foreign) && existsSync(usual) ? usual : '';
  if (!foreign) return kept;
  const script = join(foreign, hook);
  const text = scriptText(resolve(repo.root, script));
  if (!husky || !withSlashes(foreign).startsWith(husky)) return text === undefined ? kept || script : script;
  const isOthers = foreign.replace(/\/$/, '') !== husky && text !== undefined && !HUSKY_STUB.test(text);
  return isOthers ? resolve(repo.root, script) : kept;
}

/** This PATH as sh spells it, without the folders that npm adds for one script. */
function knownPath(): string {
  const folders = [dirname(process.execPath), ...(process.env.PATH ?? '').split(delimiter)];
  const lasting = folders.filter((folder) => isAbsolute(folder) && !folder.includes('node_modules'));
  const forSh = (folder: string) =>
    withSlashes(folder).replace(/^([a-z]):/i, (_, drive: string) => `/${drive.toLowerCase()}`);
  return [...new Set(lasting.map(forSh))].join(':');
}

/** A copy of kernel in a linked worktree goes away with that worktree, so it does not replace one that works. */
function hookEntry(repo: Repo, folder: string): string {
  const own = withSlashes(packagePath('dist', 'hook', 'hook.cjs'));
  const installed = shimSetting(join(folder, 'pre-commit'), 'entry');
  const isFleeting = repo.gitDir !== repo.commonDir && own.startsWith(`${withSlashes(repo.root)}/`);
  return isFleeting && installed && existsSync(installed) ? installed : own;
}

/** Brings the hooks to what they should be, from any state. `ranUsualFolder`: git ran that folder at the first install. */
export async function placeHooks(repo: Repo, layout: Layout, ranUsualFolder: boolean): Promise<string> {
  const { isPinned, husky = '' } = layout;
  const [folder, unused] = isPinned ? [pinnedFolder(repo), usualFolder(repo)] : [usualFolder(repo), pinnedFolder(repo)];
  const shared = {
    entry: hookEntry(repo, folder),
    node: withSlashes(process.execPath),
    known_path: knownPath(),
    husky,
  };
  removeShims(unused);

  const lfs = withSlashes(join(repo.commonDir, 'lfs', 'objects'));
  const shims = [...GATE_HOOKS, ...PULL_HOOKS, ...USUAL_HOOKS, ...RARE_HOOKS].map((hook) => {
    const earlier = isPinned ? withSlashes(earlierScript(repo, layout, hook, ranUsualFolder)) : '';
    return { ...shared, hook, earlier, lfs };
  });
  const isWanted = ({ hook, earlier }: (typeof shims)[number]) =>
    GATE_HOOKS.includes(hook) ||
    PULL_HOOKS.includes(hook) ||
    isShim(join(folder, hook)) ||
    // Any of lefthook's hooks would reinstall all of them.
    scriptText(join(folder, hook))?.includes('call_lefthook') ||
    (isPinned && (USUAL_HOOKS.includes(hook) || (earlier !== '' && existsSync(resolve(repo.root, earlier)))));
  placeShims(folder, shims.filter(isWanted));
  await (isPinned ? pin(repo) : unpin(repo));
  return folder;
}

export async function removeHooks(repo: Repo): Promise<boolean> {
  await unpin(repo);
  return [usualFolder(repo), pinnedFolder(repo)].map(removeShims).includes(true);
}
