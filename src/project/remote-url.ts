import { resolve } from 'node:path';
import { readGitConfig } from '../git/config.ts';
import type { Trunk } from '../git/remotes.ts';
import { mainRoot, type Repo } from '../git/repo.ts';

export function isOnNetwork(url: string): boolean {
  return /^[^/\\]{2,}:/.test(url) && !url.startsWith('file:');
}

/** The remote's address in a form that may be committed: without a token or a password. */
export async function remoteOf(repo: Repo, { remote }: Trunk): Promise<string | undefined> {
  const url = await readGitConfig(repo, `remote.${remote}.url`);
  if (url === undefined || url.startsWith('file:')) return url;
  if (!isOnNetwork(url)) return resolve(mainRoot(repo), url);
  return url.replace(/^(https?:\/\/)[^/]*@/i, '$1').replace(/^([\w+]+:\/\/[^/:@]*):[^/]*@/, '$1@');
}

/** One repository has an address for SSH and one for HTTPS. */
export function isSameRemote(one: string | undefined, other: string | undefined): boolean {
  const essence = (url: string) =>
    url
      .replace(/^(?:[\w+]+:\/\/)?(?:[^/@]*@)?|(?:\.git)?\/*$/g, '')
      .replace(/:(?:\d+\/|\/)?/, '/')
      .toLowerCase();
  return one !== undefined && other !== undefined && essence(one) === essence(other);
}
