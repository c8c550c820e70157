import { join } from 'node:path';
import { isAgent, refuseAgent } from '../../approval/person.ts';
import { readText } from '../../base/text.ts';
import type { CheckResult } from '../../gate/gate.ts';
import { removeScratchesOf } from '../../gate/scratch-pool.ts';
import { isTracked } from '../../git/disk.ts';
import { remoteDefaultBranch } from '../../git/porcelain.ts';
import {
  detectTrunk,
  fetchedRef,
  fetchedTrunk,
  hasAnyRemote,
  listRefs,
  type Trunk,
  trunkTip,
} from '../../git/remotes.ts';
import { openRepo, type Repo } from '../../git/repo.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import { refuseUnlinked } from '../../project/docs-link.ts';
import { CONFIG_FILE, parseConfig } from '../../project/parse-config.ts';
import { adoptPolicy, NO_POLICY } from '../../project/policy.ts';
import { type Installation, locatePolicy, readInstallation } from '../../project/project.ts';
import { listFolder, remove, removeEmptyFolders } from '../../store/files.ts';
import { withLock } from '../../store/lock.ts';
import { repoState } from '../../store/state.ts';
import { PASS_FILES } from '../pass.ts';
import { proposeConfig, writeFirstConfig } from './first-config.ts';
import { activateHusky, requireManifest, shareThroughHusky } from './husky-team.ts';
import { isInstalled, ownFolder, placeHooks, removeHooks, surveyHooks, usualFolder } from './layout.ts';

export interface InstallRequest {
  husky?: boolean | undefined;
  /** What npm should install as kernel, with `husky`. */
  package?: string | undefined;
}

export interface Installed {
  folder: string;
  trunk: Trunk;
  /** The kernel.json that this install wrote. */
  writtenConfig: string | undefined;
  /** The checks that were red in the trial, and are turned off. */
  turnedOff: CheckResult[];
  /** Files to commit. */
  changed: string[];
}

/** The pinned default branch stays, unless it no longer exists and a person is there to see the new one. */
async function chooseTrunk(repo: Repo, pinned: Trunk | undefined): Promise<{ trunk: Trunk; isKnown: boolean }> {
  if (pinned && isAgent()) return { trunk: pinned, isKnown: true };
  const isGone = !pinned || (await listRefs(repo, [`refs/heads/${pinned.branch}`])).length === 0;
  const guess = (pinned && (await fetchedTrunk(repo, pinned))) ?? (isGone ? await detectTrunk(repo) : pinned);
  // A clone of one branch knows no other, so a new and unusual name is put to the remote.
  const isDoubtful = ![pinned?.branch, 'main', 'master'].includes(guess.branch) && hasAnyRemote(repo);
  const told = isDoubtful ? await remoteDefaultBranch(repo, guess.remote) : undefined;
  const isKnown = told !== undefined || (await listRefs(repo, [fetchedRef(guess)])).length > 0;
  return { trunk: { ...guess, branch: told ?? guess.branch }, isKnown };
}

/** Mends the hooks themselves, and leaves the policy as it is. */
export function refreshHooks(repo: Repo): Promise<string> {
  return withLock(join(repo.commonDir, 'kernel-install'), async () =>
    placeHooks(repo, await surveyHooks(repo), readInstallation(repo)?.ranUsualFolder ?? false),
  );
}

export async function installHooks(repo: Repo, request: InstallRequest = {}): Promise<Installed> {
  if (request.husky) requireManifest(repo);
  const { installation, inForce, workingText, fetchedBlob, holder } = await locatePolicy(repo);
  // Hooks without a record mean that the record was deleted, which must not bring another policy into force.
  const isFirst = holder === repo && !installation && !isInstalled(repo);
  const [{ trunk, isKnown }, layout] = await Promise.all([chooseTrunk(repo, installation?.trunk), surveyHooks(repo)]);
  if (workingText !== undefined) parseConfig(workingText);

  const writesConfig = isFirst && workingText === undefined && !fetchedBlob;
  if (writesConfig) refuseUnlinked(repo);
  const turnedOff = writesConfig ? await writeFirstConfig(repo, trunk, await proposeConfig(repo, trunk, layout)) : [];
  const huskyFolder = layout.husky ?? '.husky';
  const shared = request.husky ? await shareThroughHusky(repo, huskyFolder, request.package) : [];
  if (request.husky && !layout.foreign?.startsWith(huskyFolder)) activateHusky(repo, huskyFolder);

  const text = readText(join(repo.root, CONFIG_FILE));
  const writtenConfig = writesConfig ? text : undefined;
  // Lines that were taken out of husky's scripts must not stop running until the change is merged.
  const tookOver = shared.includes(CONFIG_FILE) && workingText === inForce?.text && !isAgent();
  if (isFirst || tookOver) adoptPolicy(repo, text ?? NO_POLICY, tookOver ? fetchedBlob : undefined);
  repoState(repo).write<Installation>('installation', {
    ...(installation ?? {
      isTrunkGuessed: isFirst && !isKnown,
      historyTip: await trunkTip(repo, trunk),
      ranUsualFolder: layout.foreign === undefined,
      hadUsualFolder: listFolder(repo.commonDir).includes('hooks'),
      writtenConfig,
    }),
    trunk,
  });
  const changed = [...new Set([...(writesConfig ? [CONFIG_FILE] : []), ...shared])];
  return { folder: await refreshHooks(repo), trunk, writtenConfig, turnedOff, changed };
}

/** Receipts, reviews and the record of overrides stay. */
export async function uninstallHooks(repo: Repo): Promise<{ wasInstalled: boolean; removedConfig: boolean }> {
  refuseAgent('kernel uninstall-hooks');
  const installation = readInstallation(repo);
  const wasInstalled = await removeHooks(repo);
  for (const { path, isMissing } of await listWorktrees(repo)) {
    removeScratchesOf(path);
    const gitDir = isMissing ? undefined : (await openRepo(path)).gitDir;
    if (gitDir) for (const name of PASS_FILES) remove(join(gitDir, name));
  }

  const config = join(repo.root, CONFIG_FILE);
  const isAsWritten = installation?.writtenConfig !== undefined && readText(config) === installation.writtenConfig;
  const removedConfig = isAsWritten && !(await isTracked(repo, CONFIG_FILE));
  if (removedConfig) remove(config);

  const state = repoState(repo);
  for (const name of ['installation', 'policy']) state.delete(name);
  removeEmptyFolders(ownFolder(repo), repo.commonDir);
  if (installation?.hadUsualFolder === false) removeEmptyFolders(usualFolder(repo), repo.commonDir);
  if (listFolder(state.folder).every((name) => name === 'key' || name === 'logs')) remove(state.folder);
  return { wasInstalled, removedConfig };
}
