import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmdirSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { packagePath } from '../../base/package.ts';
import { readText, shellQuote, unlessMissing } from '../../base/text.ts';
import { type GitPlace, git } from '../../git/run.ts';
import { listFolder, remove, writeAtomic } from '../../store/files.ts';

/** The values at the top of hooks/shim.sh. */
export type ShimSettings = Record<
  'hook' | 'entry' | 'node' | 'known_path' | 'up_to_git_dir' | 'hooks_paths' | 'earlier' | 'husky',
  string
>;

const SIGNATURE = '# Written by `kernel install-hooks`';
const LAST_LINE = /^# End of kernel's hook\..*\n/m;
const MANAGERS = /call_lefthook|pre-commit\.com|git lfs /;

export function scriptText(path: string): string | undefined {
  return unlessMissing(() => statSync(path).isFile()) ? readText(path) : undefined;
}

export function isShim(path: string): boolean {
  return scriptText(path)?.includes(SIGNATURE) ?? false;
}

/** What a person or an installer has added to the end of a shim, which the shim itself never reaches. */
export function appendedTo(path: string): string | undefined {
  return scriptText(path)?.split(LAST_LINE)[1]?.trim() || undefined;
}

/** Leaves of each shim only what was appended to it, which is then a hook like any other. */
function detachAppended(folder: string): void {
  for (const path of listFolder(folder).map((name) => join(folder, name))) {
    const appended = appendedTo(path);
    if (appended) writeAtomic(path, `#!/bin/sh\n${appended}\n`, 0o755);
  }
}

/** One setting of an installed shim, for values without a quote in them. */
export function shimSetting(path: string, name: keyof ShimSettings): string | undefined {
  return isShim(path) ? new RegExp(`^${name}='?([^'\\n]*)'?$`, 'm').exec(readText(path) ?? '')?.[1] : undefined;
}

export async function hooksFolderInUse(place: GitPlace): Promise<string> {
  return resolve(place.root, await git(place, ['rev-parse', '--git-path', 'hooks']));
}

/** Beside the hooks folder and at its depth, so that a moved hook keeps its name and its relative links. */
export function movedFolder(folder: string): string {
  return `${folder}.before-kernel`;
}

function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function moveAside(folder: string, hook: string): void {
  const [current, moved] = [join(folder, hook), join(movedFolder(folder), hook)];
  mkdirSync(dirname(moved), { recursive: true });
  const [older, newer] = [scriptText(moved), scriptText(current)];
  const author = (text: string | undefined) => MANAGERS.exec(text ?? '')?.[0] ?? text;
  // A manager that installs itself again replaces its own hook. Any other earlier hook keeps running, under a number.
  if (isThere(moved) && !isSiblingLink(moved, folder) && author(older) !== author(newer)) {
    let number = 1;
    while (isThere(`${moved}.${number}`)) number++;
    renameSync(moved, `${moved}.${number}`);
  }
  renameSync(current, moved);
}

function siblingTarget(folder: string, name: string): string {
  return join('..', basename(folder), name);
}

function isSiblingLink(path: string, folder: string): boolean {
  return lstatSync(path).isSymbolicLink() && readlinkSync(path) === siblingTarget(folder, basename(path));
}

/** A moved hook may call files that lie beside it. */
function linkSiblings(folder: string): void {
  if (!existsSync(movedFolder(folder)) || process.platform === 'win32') return;
  for (const name of listFolder(folder)) {
    const link = join(movedFolder(folder), name);
    if (!name.endsWith('.sample') && !isThere(link) && !isShim(join(folder, name)))
      symlinkSync(siblingTarget(folder, name), link);
  }
}

/** Writes the shims, moving aside any other hook that stands in their place. */
export function placeShims(folder: string, shims: readonly ShimSettings[]): void {
  const template = readFileSync(packagePath('hooks', 'shim.sh'), 'utf8');
  detachAppended(folder);
  // Other managers rename the shim that they replace, and some would run it a second time.
  for (const name of listFolder(folder)) {
    if (isShim(join(folder, name)) && !shims.some(({ hook }) => hook === name) && name.includes('.'))
      remove(join(folder, name));
  }
  for (const settings of shims) {
    const path = join(folder, settings.hook);
    const text = template.replace(
      /^(\w+)=''$/gm,
      (_, name: keyof ShimSettings) => `${name}=${shellQuote(settings[name])}`,
    );
    if (isThere(path) && !isShim(path)) moveAside(folder, settings.hook);
    if (scriptText(path) !== text || (statSync(path).mode & 0o100) === 0) writeAtomic(path, text, 0o755);
  }
  linkSiblings(folder);
}

/** Removes the shims and moves back what they had replaced. Returns whether there were any. */
export function removeShims(folder: string): boolean {
  const shims = listFolder(folder).filter((name) => isShim(join(folder, name)));
  detachAppended(folder);
  for (const name of shims) if (isShim(join(folder, name))) remove(join(folder, name));
  const moved = movedFolder(folder);
  for (const name of listFolder(moved)) {
    const [from, to] = [join(moved, name), join(folder, name)];
    if (isSiblingLink(from, folder)) remove(from);
    else renameSync(from, isThere(to) ? `${to}.before-kernel` : to);
  }
  if (existsSync(moved)) rmdirSync(moved);
  return shims.length > 0;
}
