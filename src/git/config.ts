import { askGit, fields, type GitPlace } from './run.ts';

export function readGitConfig(place: GitPlace, key: string): Promise<string | undefined> {
  return askGit(place, ['config', '--get', key]);
}

export type PathSetting = Record<'scope' | 'origin' | 'value', string>;

/** Every value of a path setting with where it comes from; the last one is in force. */
export async function pathSettings(place: GitPlace, key: string): Promise<PathSetting[]> {
  const args = ['config', '-z', '--show-scope', '--show-origin', '--type=path', '--get-all', key];
  const parts = fields((await askGit(place, args)) ?? '');
  return parts.flatMap((scope, at) =>
    at % 3 === 0 ? { scope, origin: parts[at + 1] ?? '', value: parts[at + 2] ?? '' } : [],
  );
}

/** A value as a git config file spells it. */
export function configValue(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
