import { isAbsolute, join, relative, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import { mendedCommand } from '../base/next.ts';
import { withSlashes } from '../base/paths.ts';
import { suggestion } from '../base/suggest.ts';
import type { Gate } from '../gate/gate.ts';
import type { Ledger } from './place.ts';
import { isFolder, type Target } from './scope.ts';

const LONGEST = { title: 200, scope: 500, body: 100_000 } as Record<string, number>;
const LONGEST_TEXT = 10_000;

const refused = (cause: string) => new Failure('usage', cause, mendedCommand());

/** What somebody typed, trimmed and with LF line ends. */
export function checkedText(name: string, typed: string): string {
  const longest = LONGEST[name] ?? LONGEST_TEXT;
  if (typed.length > longest) throw refused(`The ${name} is longer than ${longest} characters.`);
  if (typed.includes('\uFFFD')) throw refused(`The ${name} is not valid UTF-8.`);
  const text = typed.replace(/\r\n?/g, '\n').trim();
  if (!text) throw refused(`The ${name} is empty.`);
  return name === 'title' ? text.replace(/\s+/g, ' ') : text;
}

export function checkedTexts(name: string, typed: readonly string[] = []): string[] {
  return [...new Set(typed.map((text) => checkedText(name, text)))];
}

export function checkedBody(typed: string | undefined): string {
  return typed ? `\n${checkedText('body', typed)}\n` : '';
}

function fromRoot(root: string, typed: string): string {
  const path = withSlashes(relative(root, resolve(typed)));
  if (/^\.\.(?:\/|$)/.test(path) || isAbsolute(path)) throw refused(`${typed} is outside the repository.`);
  return path;
}

/** A path as typed in the working directory. It need not exist yet. */
export function targetOf({ project }: Ledger, typed: string): Target {
  return { path: fromRoot(project.repo.root, typed), isFolder: typed.endsWith('/') || isFolder(typed) };
}

/** Globs start at the repository's root, except those typed as `./x`, `../x` or with the root's own path. */
export function checkedGlobs({ project, home }: Ledger, typed: readonly string[] = []): string[] {
  const { root } = project.repo;
  return checkedTexts('scope', typed).map((given) => {
    const glob = withSlashes(given);
    const named = home.repos.find(({ name }) => glob.startsWith(`${name}:`))?.name;
    if (named) throw refused(`A scope names no repository; use --repo ${named} beside it.`);
    const isPlaced = /^\.\.?(?:\/|$)/.test(glob) || given.startsWith(root);
    const path = isPlaced ? fromRoot(root, glob) || '**' : glob;
    if (path.includes('/') || path === '**') return path;
    // A bare name would match in any folder.
    return isFolder(join(root, path)) ? `${path}/` : isPlaced ? `/${path}` : path;
  });
}

export function requireScope(scope: readonly string[]): void {
  if (scope.some((glob) => !glob.startsWith('!'))) return;
  throw refused('A scope is required: a glob of the files that this is about, such as "src/auth/**".');
}

export function checkedRepos({ home }: Ledger, typed: readonly string[] | undefined): string[] {
  const known = home.repos.map(({ name }) => name);
  const unknown = typed?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw refused(`The project has no repository "${unknown}".${suggestion(unknown, known)}`);
  return typed ? [...new Set(typed)] : home.name ? [home.name] : [];
}

/** The checks of the policy in force, and those that the working copy adds, for any repository of the project. */
export function knownChecks({ project, builtIns }: Gate): string[] {
  const written = project.docsHome?.config;
  const configs = [project.config, written ?? {}, ...Object.values(written?.repos ?? {})];
  const commands = configs.flatMap(({ checks = {} }) => Object.keys(checks));
  return [...new Set([...commands, ...builtIns.map(({ name }) => name)])];
}

export function checkedChecks(known: readonly string[], typed: readonly string[] = []): string[] {
  const names = checkedTexts('check', typed);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return names;
  const cause = `The policy has no check "${unknown}".${suggestion(unknown, known)}`;
  throw new Failure('usage', cause, mendedCommand(), ['A new check goes under "checks" in kernel.json first.']);
}
