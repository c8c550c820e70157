import { askGit, fields, type GitPlace } from './run.ts';

export function readGitConfig(place: GitPlace, key: string): Promise<string | undefined> {
  return askGit(place, ['config', '--get', key]);
}

/** Every value of a path setting with the scope it comes from; the last one is in force. */
export async function pathSettings(place: GitPlace, key: string): Promise<{ scope: string; value: string }[]> {
  const parts = fields((await askGit(place, ['config', '-z', '--show-scope', '--type=path', '--get-all', key])) ?? '');
  return parts.flatMap((scope, at) => (at % 2 === 0 ? [{ scope, value: parts[at + 1] ?? '' }] : []));
}

/** A value as a git config file spells it. */
export function configValue(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
