import { Failure } from '../base/failure.ts';
import { mendedCommand } from '../base/next.ts';
import { suggestion } from '../base/suggest.ts';
import type { Gate } from '../gate/gate.ts';
import { storedGlob } from '../project/typed-scope.ts';
import type { Ledger } from './place.ts';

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

export function checkedGlobs({ project }: Ledger, typed: readonly string[] = []): string[] {
  return [...new Set(checkedTexts('scope', typed).map((glob) => storedGlob(project, glob)))];
}

export function requireScope(scope: readonly string[]): void {
  if (scope.some((glob) => !glob.startsWith('!'))) return;
  throw refused('A scope is required: a glob of the files that this is about, such as "src/auth/**".');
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
