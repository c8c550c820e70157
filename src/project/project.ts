import { join } from 'node:path';
import { matchesBranch } from '../base/glob.ts';
import { detectTrunk, fetchedTrunk, hasAnyRemote, type Trunk } from '../git/remotes.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { configFor, type DocsHome, docsHomeOf } from './docs-home.ts';
import { openLinkedDocs, readDocsLink } from './docs-link.ts';
import { CONFIG_FILE, parseConfig } from './parse-config.ts';
import {
  APPROVE_POLICY,
  adoptPolicy,
  isOutdated,
  parsePolicy,
  policyDifferences,
  readPolicySources,
  withPolicy,
} from './policy.ts';
import type { Config } from './schema.ts';

/** What `install-hooks` pins, so that a later change to git's settings cannot choose another policy. */
export interface Installation {
  trunk: Trunk;
  /** No remote had the branch at the install, so both names may yet turn out otherwise. */
  isTrunkGuessed?: boolean;
  /** The default branch's tip at the first install: history up to here predates the rules. */
  historyTip: string | undefined;
  /** The kernel.json that the install wrote, which the uninstall takes away if it is still that. */
  writtenConfig: string | undefined;
  /** Whether git had its usual hooks folder before, and whether it ran the hooks in it. */
  hadUsualFolder: boolean;
  ranUsualFolder: boolean;
}

export interface Project {
  repo: Repo;
  trunk: Trunk;
  /** The gating keys of the policy in force, with the other keys of the working copy. */
  config: Config;
  /** The policy in force as it is written, with the entries of all the project's repositories. */
  wholePolicy?: Config;
  installation: Installation | undefined;
  /** Says that the working copy's kernel.json is not the one in force. */
  notice: string | undefined;
  /** Also set while `docs` or `repos` is in the working copy only; the gate goes by `config`. */
  docsHome?: DocsHome | undefined;
}

export function readInstallation(repo: Pick<Repo, 'commonDir'>): Installation | undefined {
  return repoState(repo).read('installation');
}

/** A guess gives way to the first default branch that a remote shows, and a hook pins that one. */
export async function pinnedTrunk(repo: Repo, isHooked = false) {
  let installation = readInstallation(repo);
  const shown = installation?.isTrunkGuessed && hasAnyRemote(repo) && (await fetchedTrunk(repo, installation.trunk));
  if (installation && shown) {
    installation = { ...installation, trunk: shown, isTrunkGuessed: false };
    if (isHooked) repoState(repo).write('installation', installation);
  }
  return { installation, trunk: installation?.trunk ?? (await detectTrunk(repo)) };
}

/**
 * `holder` is the repository that holds kernel.json: this one, or its docs repository. A hook passes `isHooked`, so
 * that deleting kernel's state does not put the working copy in force.
 */
export async function locatePolicy(repo: Repo, isHooked = false) {
  const link = readDocsLink(repo);
  const own = await pinnedTrunk(repo, isHooked);
  const holder = link ? await openLinkedDocs(repo, link) : repo;
  const { installation, trunk: holderTrunk } = link ? await pinnedTrunk(holder, isHooked) : own;
  const sources = await readPolicySources(holder, holderTrunk, isHooked || (installation ?? link) !== undefined);
  return { ...own, ...sources, holder, holderTrunk, name: link?.name };
}

async function differenceNotice(located: Awaited<ReturnType<typeof locatePolicy>>, file: string) {
  const { inForce, workingText, fetchedBlob, holder, holderTrunk } = located;
  // A first kernel.json that is not committed yet cannot be in another worktree, and there is nothing to approve.
  if (workingText === undefined && !fetchedBlob && holder.gitDir !== holder.commonDir) return undefined;
  // Approving an outdated file would take the team's later changes back.
  if (await isOutdated(holder, holderTrunk, located)) {
    const { remote, branch } = holderTrunk;
    return `${file} is outdated, and ${inForce?.origin} applies. To catch up, merge ${remote}/${branch} there.`;
  }
  const state = workingText === undefined ? 'is missing' : 'differs from the policy in force';
  return `${file} ${state}; ${inForce?.origin} applies until a person runs: ${APPROVE_POLICY}`;
}

export async function loadProject(repo: Repo, isHooked = false): Promise<Project> {
  const located = await locatePolicy(repo, isHooked);
  const { installation, trunk, inForce, workingText, holder, name } = located;
  // Remembered, so that removing the remote or its refs brings no older policy back.
  if (isHooked && located.isNewlyFetched && inForce) adoptPolicy(holder, inForce.text, located.fetchedBlob);
  const file = holder === repo ? CONFIG_FILE : join(holder.root, CONFIG_FILE);
  const working = workingText === undefined ? {} : parseConfig(workingText, file);
  const policy = workingText !== undefined && inForce?.text === workingText ? working : parsePolicy(inForce);
  const notice = policyDifferences(policy, working).length > 0 ? await differenceNotice(located, file) : undefined;
  const shape = policy.docs ? { docs: policy.docs, repos: undefined } : { repos: working.repos ?? policy.repos };
  const docsHome = docsHomeOf(holder, located.holderTrunk, { ...working, ...shape }, name);
  const config = withPolicy(configFor(working, name), configFor(policy, name));
  return { repo, trunk, config, wholePolicy: policy, installation, notice, docsHome };
}

export function defaultProtectedBranches(trunk: Trunk): string[] {
  return [...new Set([trunk.branch, 'main', 'master'])];
}

export function isProtected({ config, trunk }: Pick<Project, 'config' | 'trunk'>, branch: string): boolean {
  return matchesBranch(branch, config.protectedBranches ?? defaultProtectedBranches(trunk));
}
