import { matchesBranch } from '../base/glob.ts';
import { detectTrunk, type Trunk } from '../git/remotes.ts';
import type { Repo } from '../git/repo.ts';
import { repoState } from '../store/state.ts';
import { parseConfig } from './parse-config.ts';
import {
  APPROVE_POLICY,
  adoptPolicy,
  parsePolicy,
  policyDifferences,
  readPolicySources,
  withPolicy,
} from './policy.ts';
import type { Config } from './schema.ts';

/** What `install-hooks` pins, so that a later change to git's settings cannot choose another policy. */
export interface Installation {
  trunk: Trunk;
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
  installation: Installation | undefined;
  /** Says that the working copy's kernel.json is not the one in force. */
  notice: string | undefined;
}

export function readInstallation(repo: Repo): Installation | undefined {
  return repoState(repo).read('installation');
}

/** A hook passes `isHooked`, so that deleting kernel's state does not put the working copy in force. */
export async function locatePolicy(repo: Repo, isHooked = false) {
  const installation = readInstallation(repo);
  const trunk = installation?.trunk ?? (await detectTrunk(repo));
  return { installation, trunk, ...(await readPolicySources(repo, trunk, isHooked || installation !== undefined)) };
}

export async function loadProject(repo: Repo, isHooked = false): Promise<Project> {
  const { installation, trunk, inForce, workingText, fetchedBlob, isNewlyFetched } = await locatePolicy(repo, isHooked);
  // Remembered, so that removing the remote or its refs brings no older policy back.
  if (isHooked && isNewlyFetched && inForce) adoptPolicy(repo, inForce.text, fetchedBlob);
  const working = workingText === undefined ? {} : parseConfig(workingText);
  const policy = workingText !== undefined && inForce?.text === workingText ? working : parsePolicy(inForce);
  const state = workingText === undefined ? 'is missing' : 'differs from the policy in force';
  const notice =
    policyDifferences(policy, working).length > 0
      ? `kernel.json ${state}; ${inForce?.origin} applies until a person runs: ${APPROVE_POLICY}`
      : undefined;
  return { repo, trunk, config: withPolicy(working, policy), installation, notice };
}

export function defaultProtectedBranches(trunk: Trunk): string[] {
  return [...new Set([trunk.branch, 'main', 'master'])];
}

export function isProtected({ config, trunk }: Pick<Project, 'config' | 'trunk'>, branch: string): boolean {
  return matchesBranch(branch, config.protectedBranches ?? defaultProtectedBranches(trunk));
}
