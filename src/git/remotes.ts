import { join, resolve } from 'node:path';
import { lines, readText } from '../base/text.ts';
import type { Repo } from './repo.ts';
import { askGit, fields, type GitPlace, git } from './run.ts';

/** Where a project's work ends up. The remote need not exist yet. */
export interface Trunk {
  remote: string;
  branch: string;
}

const USUAL_NAMES = ['main', 'master', 'trunk', 'develop'];

async function listRemotes(place: GitPlace): Promise<string[]> {
  return lines(await git(place, ['remote']));
}

export async function hasRemote(place: GitPlace, name: string): Promise<boolean> {
  return (await listRemotes(place)).includes(name);
}

/** Git reads a remote's relative path from each worktree's own root. Makes such paths absolute, and returns them. */
export async function anchorRemotes(place: GitPlace): Promise<string[]> {
  const relative = ['config', '--local', '-z', '--get-regexp', '^remote\\..*\\.(push)?url$', '^\\.\\.?/'];
  const anchored: string[] = [];
  for (const entry of fields((await askGit(place, relative)) ?? '')) {
    const [key = '', url = ''] = entry.split('\n');
    const path = resolve(place.root, url);
    await git(place, ['config', '--local', '--fixed-value', '--replace-all', key, path, url]);
    anchored.push(path);
  }
  return anchored;
}

export async function listRefs(place: GitPlace, patterns: readonly string[] = []) {
  const listed = await git(place, ['for-each-ref', '--format=%(objectname) %(refname) %(symref)', ...patterns]);
  return lines(listed).map((line) => {
    const [oid = '', ref = '', target = ''] = line.split(' ');
    return { oid, ref, target };
  });
}

/** Reads local refs only, so it works offline. */
export async function detectTrunk(repo: Repo): Promise<Trunk> {
  const [remotes, refs] = await Promise.all([listRemotes(repo), listRefs(repo, ['refs/remotes', 'refs/heads'])]);
  const remote = remotes.includes('origin') ? 'origin' : (remotes[0] ?? 'origin');
  const prefix = `refs/remotes/${remote}/`;
  const under = (start: string) =>
    refs.filter(({ ref }) => ref.startsWith(start)).map(({ ref }) => ref.slice(start.length));
  const declared = refs.find(({ ref }) => ref === `${prefix}HEAD`)?.target.slice(prefix.length);
  const fetched = under(prefix);
  const local = under('refs/heads/');
  const usual = [fetched, local].flatMap((branches) => USUAL_NAMES.filter((name) => branches.includes(name)))[0];
  return { remote, branch: declared || usual || (fetched.length === 1 && fetched[0]) || repo.branch || 'main' };
}

export function fetchedRef({ remote, branch }: Trunk): string {
  return `refs/remotes/${remote}/${branch}`;
}

/** The default branch as a remote shows it now, where that is `known` itself or has plainly taken its place. */
export async function fetchedTrunk(repo: Repo, known: Trunk): Promise<Trunk | undefined> {
  const [found, refs] = await Promise.all([detectTrunk(repo), listRefs(repo, ['refs/remotes', 'refs/heads'])]);
  const has = (name: string) => refs.some(({ ref }) => ref === name);
  if (has(fetchedRef(known))) return known;
  const isDeclared = refs.some(({ target }) => target === fetchedRef(found));
  const isSuccessor = isDeclared || found.branch === known.branch || !has(`refs/heads/${known.branch}`);
  return isSuccessor && has(fetchedRef(found)) ? found : undefined;
}

/** Reads the config file itself, for where starting git costs too much. */
export function hasAnyRemote(repo: Repo): boolean {
  return readText(join(repo.commonDir, 'config'))?.includes('[remote ') ?? false;
}

/** The default branch's tip as last fetched, else the local one; after a rename, that of main or master. */
export async function trunkTip(place: GitPlace, trunk: Trunk): Promise<string | undefined> {
  return (await trunkTips(place, trunk))[0];
}

/** That tip and, in a fork, the upstream's, which the fork's own default branch mostly lags behind. */
export async function trunkTips(place: GitPlace, trunk: Trunk): Promise<(string | undefined)[]> {
  const upstream = fetchedRef({ ...trunk, remote: 'upstream' });
  const wanted = [trunk.branch, 'main', 'master'].flatMap((branch) => [
    fetchedRef({ ...trunk, branch }),
    `refs/heads/${branch}`,
  ]);
  const refs = await listRefs(place, [...wanted, upstream]);
  const tipOf = (name: string) => refs.find(({ ref }) => ref === name)?.oid;
  return [wanted.map(tipOf).find(Boolean), tipOf(upstream)];
}

/** Asks the remote itself. One that does not answer is not taken for empty. */
export async function isEmptyRemote(place: GitPlace, url: string): Promise<boolean> {
  return (await askGit(place, ['ls-remote', '--heads', '--end-of-options', url])) === '';
}
