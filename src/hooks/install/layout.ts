import { existsSync, lstatSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { packagePath } from '../../base/package.ts';
import { withSlashes } from '../../base/paths.ts';
import { pathSettings } from '../../git/config.ts';
import type { Repo } from '../../git/repo.ts';
import { askGit } from '../../git/run.ts';
import { dependsOn, readManifest } from '../../project/manifest.ts';
import { GATE_HOOKS, PULL_HOOKS } from '../run-hook.ts';
import { isPin, pin, unpin } from './pin.ts';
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
  /** Where the shims go. */
  folder: string;
}

export function usualFolder(repo: Repo): string {
  return join(repo.commonDir, 'hooks');
}

/** For a repository whose usual folder is not the one that git ran, or is a link to one that others share. */
export function ownFolder(repo: Repo): string {
  return join(repo.commonDir, 'kernel', 'hooks');
}

function installedFolder(repo: Repo): string | undefined {
  return [ownFolder(repo), usualFolder(repo)].find((folder) => GATE_HOOKS.some((hook) => isShim(join(folder, hook))));
}

export function isInstalled(repo: Repo): boolean {
  return installedFolder(repo) !== undefined;
}

export async function surveyHooks(repo: Repo): Promise<Layout> {
  const settings = await pathSettings(repo, 'core.hooksPath');
  const set = settings.findLast((one) => one.scope !== 'worktree' && one.scope !== 'command' && !isPin(one))?.value;
  const namesUsual = set !== undefined && (set === '.git/hooks' || resolve(set) === usualFolder(repo));
  const foreign = namesUsual ? undefined : set;
  // In a fresh clone husky has not run yet, and its scripts are meant to.
  const expected =
    dependsOn(readManifest(repo.root), 'husky') && existsSync(join(repo.root, '.husky')) ? '.husky' : undefined;
  const husky =
    /^(.*)\/_\/?$|^(.*\.husky)\/?$/
      .exec(foreign ?? '')
      ?.slice(1)
      .find(Boolean) ?? expected;
  const isLinked = lstatSync(usualFolder(repo), { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  // The shims stay where they are, since git may be in the middle of a commit that has looked their folder up.
  const folder =
    installedFolder(repo) ?? (foreign !== undefined || husky || isLinked ? ownFolder(repo) : usualFolder(repo));
  return { foreign, husky, folder };
}

/** The script that git would run for a hook if core.hooksPath were not kernel's, husky's own scripts aside. */
function earlierScript(repo: Repo, { foreign, husky, folder }: Layout, hook: string, ranUsualFolder: boolean): string {
  const usual = join(usualFolder(repo), hook);
  const kept = folder !== usualFolder(repo) && (ranUsualFolder || !foreign) && existsSync(usual) ? usual : '';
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
  const { folder, foreign, husky = '' } = layout;
  const shared = {
    entry: hookEntry(repo, folder),
    node: withSlashes(process.execPath),
    known_path: knownPath(),
    up_to_git_dir: withSlashes(relative(folder, repo.commonDir)),
    // The shim asks the same, to learn whether it is out of date.
    hooks_paths: (await askGit(repo, ['config', '--no-includes', '--get-all', 'core.hooksPath'])) ?? '',
    husky,
  };
  const shims = [...GATE_HOOKS, ...PULL_HOOKS, ...USUAL_HOOKS, ...RARE_HOOKS].map((hook) => ({
    ...shared,
    hook,
    earlier: withSlashes(earlierScript(repo, layout, hook, ranUsualFolder)),
  }));
  const chainsAnother = foreign !== undefined || husky !== '' || folder !== usualFolder(repo);
  const isWanted = ({ hook, earlier }: (typeof shims)[number]) =>
    GATE_HOOKS.includes(hook) ||
    PULL_HOOKS.includes(hook) ||
    isShim(join(folder, hook)) ||
    // Any of lefthook's hooks would reinstall all of them.
    scriptText(join(folder, hook))?.includes('call_lefthook') ||
    (chainsAnother && (USUAL_HOOKS.includes(hook) || (earlier !== '' && existsSync(resolve(repo.root, earlier)))));
  placeShims(folder, shims.filter(isWanted));
  await pin(repo, folder);
  return folder;
}

export async function removeHooks(repo: Repo): Promise<boolean> {
  await unpin(repo);
  return [usualFolder(repo), ownFolder(repo)].map(removeShims).includes(true);
}
