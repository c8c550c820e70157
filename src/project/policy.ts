import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Failure } from '../base/failure.ts';
import { type Next, retryAfter } from '../base/next.ts';
import { decode, readText } from '../base/text.ts';
import { mergeBase } from '../git/history.ts';
import { readObjects } from '../git/objects.ts';
import { fetchedRef, type Trunk } from '../git/remotes.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { CONFIG_FILE, parseConfig } from './parse-config.ts';
import { type Config, POLICY_KEYS } from './schema.ts';

/** The kernel.json that judges a change, and where it comes from. */
export interface Policy {
  text: string;
  origin: string;
}

export interface PolicySources {
  inForce: Policy | undefined;
  workingText: string | undefined;
  /** The blob at the fetched tip of the default branch. */
  fetchedBlob: string | undefined;
  isNewlyFetched: boolean;
}

export interface Adopted {
  text: string;
  /** The fetched blob that this version stands in for. Once the remote has another, the remote's is in force. */
  outranks: string | undefined;
}

export const APPROVE_POLICY = 'kernel approve policy';
export const NO_POLICY = '{}';

export async function readPolicySources(repo: Repo, trunk: Trunk, isInstalled: boolean): Promise<PolicySources> {
  const [fetched] = await readObjects(repo, [`${fetchedRef(trunk)}:${CONFIG_FILE}`]);
  const adopted = repoState(repo).read<Adopted>('policy');
  const path = join(repo.root, CONFIG_FILE);
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    const cause = `${CONFIG_FILE} is a symbolic link, so a commit would not hold the policy itself.`;
    throw new Failure('usage', cause, retryAfter(`replace ${path} with the file that it points to`));
  }
  const workingText = readText(path);
  const sources = {
    workingText,
    fetchedBlob: fetched?.oid,
    isNewlyFetched: fetched !== undefined && fetched.oid !== adopted?.outranks,
  };
  const remote = fetched && { text: decode(fetched.content), origin: `${trunk.remote}/${trunk.branch}` };
  if (adopted && !sources.isNewlyFetched && adopted.text !== remote?.text) {
    return { ...sources, inForce: { text: adopted.text, origin: 'the version adopted here' } };
  }
  const working = isInstalled ? undefined : { text: workingText ?? NO_POLICY, origin: 'the working copy' };
  return { ...sources, inForce: remote ?? working };
}

/** Whether the working copy's kernel.json is just what the default branch had earlier, and nobody's proposal. */
export async function isOutdated(repo: Repo, trunk: Trunk, sources: PolicySources): Promise<boolean> {
  const base = sources.fetchedBlob && repo.head && (await mergeBase(repo, repo.head, fetchedRef(trunk)));
  const [earlier] = base ? await readObjects(repo, [`${base}:${CONFIG_FILE}`]) : [];
  return (
    earlier !== undefined && earlier.oid !== sources.fetchedBlob && decode(earlier.content) === sources.workingText
  );
}

export function adoptPolicy(repo: Repo, text: string, outranks: string | undefined): void {
  repoState(repo).write<Adopted>('policy', { text, outranks });
}

export function parsePolicy(policy: Policy | undefined): Config {
  if (!policy) {
    const cause = 'The record of the policy in force is missing or was edited.';
    throw new Failure('usage', cause, `ask a person to run: ${APPROVE_POLICY}`);
  }
  const next: Next = `mend ${CONFIG_FILE}, then ask a person to run: ${APPROVE_POLICY}`;
  return parseConfig(policy.text, `${CONFIG_FILE} (${policy.origin})`, next);
}

/** The gating keys of one config with the other keys of another. */
export function withPolicy(settings: Config, policy: Config): Config {
  return { ...settings, ...Object.fromEntries(POLICY_KEYS.map((key) => [key, policy[key]])) };
}

function describeDifference(path: string, before: unknown, after: unknown): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  const isObject = (value: unknown) => typeof value === 'object' && !Array.isArray(value);
  if (isObject(before) && isObject(after)) {
    const [old, current] = [before, after] as [Record<string, unknown>, Record<string, unknown>];
    const keys = [...new Set([...Object.keys(old), ...Object.keys(current)])];
    return keys.flatMap((key) => describeDifference(`${path}.${key}`, old[key], current[key]));
  }
  if (before === undefined) return [`${path} is added: ${JSON.stringify(after)}`];
  if (after === undefined) return [`${path} is removed (was ${JSON.stringify(before)})`];
  return [`${path} changes from ${JSON.stringify(before)} to ${JSON.stringify(after)}`];
}

/** Without the keys that only describe a code repository. */
function gating(config: Config): Config {
  const entries = Object.entries(config.repos ?? {}).map(([name, own]) => {
    const kept = Object.entries(own).filter(([key]) => ['url', 'path', ...POLICY_KEYS].includes(key));
    return [name, Object.fromEntries(kept)];
  });
  return config.repos ? { ...config, repos: Object.fromEntries(entries) } : config;
}

/** One line for each gating value that differs. Layout and comments do not count. */
export function policyDifferences(before: Config, after: Config): string[] {
  const [old, current] = [gating(before), gating(after)];
  return POLICY_KEYS.flatMap((key) => describeDifference(key, old[key], current[key]));
}

/** The kernel.json of a commit or tree, or undefined where it has none. */
export async function configAt(repo: Repo, revision: string, source: string): Promise<Config | undefined> {
  const [blob] = await readObjects(repo, [`${revision}:${CONFIG_FILE}`]);
  return (
    blob &&
    parseConfig(decode(blob.content), `${CONFIG_FILE} (${source})`, `mend ${CONFIG_FILE}, then: git add ${CONFIG_FILE}`)
  );
}
