import { readGitConfig } from './config.ts';
import { askGit, type GitPlace } from './run.ts';

/** A remote's URL as git uses it, then as it is written where `insteadOf` rewrites it; none without that remote. */
export async function remoteUrls(place: GitPlace, remote: string): Promise<string[]> {
  const urls = [askGit(place, ['remote', 'get-url', '--', remote]), readGitConfig(place, `remote.${remote}.url`)];
  return (await Promise.all(urls)).filter((url) => url !== undefined);
}

/** `user:password` as git keeps it for a URL: in the URL itself or with a credential helper. Nobody is asked. */
export async function storedLogin(place: GitPlace, url: string): Promise<string | undefined> {
  const env = { GIT_TERMINAL_PROMPT: '0', GIT_ASKPASS: '', GCM_INTERACTIVE: 'never' };
  const answer = await askGit(place, ['credential', 'fill'], { input: `url=${url}\n\n`, env });
  const field = (name: string) => new RegExp(`^${name}=(.*)$`, 'm').exec(answer ?? '')?.[1];
  return field('password') && `${field('username')}:${field('password')}`;
}
