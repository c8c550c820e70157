import type { Refusal } from '../approval/refusal.ts';
import { shellQuote } from '../base/text.ts';
import type { Gate } from '../gate/gate.ts';
import { isAncestor } from '../git/history.ts';
import { readObjects } from '../git/objects.ts';
import { isEmptyRemote } from '../git/remotes.ts';
import { branchOfRef } from '../git/repo.ts';
import { CONFIG_FILE } from '../project/parse-config.ts';
import { APPROVE_POLICY, configAt, parsePolicy, policyDifferences } from '../project/policy.ts';
import { isProtected, locatePolicy, type Project } from '../project/project.ts';
import type { Push, Update } from './push.ts';

function howToMove(
  { repo }: Project,
  push: Push,
  { source, branch = '', remoteOid, isDeletion }: Update,
): Pick<Refusal, 'details' | 'next'> {
  if (isDeletion)
    return { details: [], next: "if it must go, delete it on the forge's own pages, then: git fetch --prune" };
  const remote = shellQuote(push.remote);
  const from = source === 'HEAD' ? repo.branch : branchOfRef(source);
  if (from && from !== branch) return { details: [], next: `git push -u ${remote} ${shellQuote(from)}` };
  const start = from === repo.branch ? '' : ` ${shellQuote(from ?? source)}`;
  const reset = `git branch -f ${shellQuote(branch)} ${shellQuote(`${push.remote}/${branch}`)}`;
  return {
    details: [
      'Move the commits to a branch of their own.',
      ...(from && remoteOid ? [`Afterwards, ${reset} puts ${branch} back.`] : []),
    ],
    next: `git switch -c <new-branch>${start} && git push -u ${remote} HEAD`,
  };
}

/** Where the default branch takes direct pushes, one that changes the policy needs a person's approval first. */
async function policyRefusals({ repo, trunk, docsHome }: Project, push: Push, update: Update): Promise<Refusal[]> {
  const { commit, remoteOid, branch } = update;
  const holdsPolicy = docsHome?.name === undefined;
  if (!holdsPolicy || push.remote !== trunk.remote || branch !== trunk.branch || !commit || !remoteOid) return [];
  const [before, after] = await readObjects(repo, [`${remoteOid}:${CONFIG_FILE}`, `${commit}:${CONFIG_FILE}`]);
  if (before?.oid === after?.oid) return [];
  // Removing the file is a change too.
  const [pushed = {}, { inForce }] = await Promise.all([configAt(repo, commit, 'pushed'), locatePolicy(repo, true)]);
  const details = policyDifferences(parsePolicy(inForce), pushed);
  if (details.length === 0) return [];
  const title = `This push changes kernel.json on ${branch}, and no person has approved that.`;
  return [{ name: 'policy', subjects: [commit], title, details, next: `ask a person to run: ${APPROVE_POLICY}` }];
}

/** A docs repository's default branch takes direct pushes, but none that drops what others pushed. */
async function lossRefusals({ repo, trunk, config }: Project, push: Push, update: Update): Promise<Refusal[]> {
  const { commit, remoteOid, branch } = update;
  if (!config.repos || push.remote !== trunk.remote || branch !== trunk.branch || !remoteOid) return [];
  if (commit && (await isAncestor(repo, remoteOid, commit))) return [];
  const title = `This push would drop commits that ${push.remote}/${branch} has.`;
  const subjects = [`${push.remote} ${remoteOid} ${commit}`];
  return [{ name: 'protected-branch', subjects, title, details: [], next: 'git pull --rebase && git push' }];
}

function takesMerges({ config, trunk }: Project, push: Push, { branch }: Update): boolean {
  return config.finish?.merge === true && push.remote === trunk.remote && branch === trunk.branch;
}

async function isGuarded(gate: Gate, push: Push, update: Update): Promise<boolean> {
  if (update.branch === undefined || !isProtected(gate.project, update.branch)) return false;
  if (!takesMerges(gate.project, push, update)) return true;
  return !(await (await import('./sealed-merge.ts')).isSealedMerge(gate, update));
}

export async function branchRefusals(gate: Gate, push: Push): Promise<Refusal[]> {
  const { project } = gate;
  const guarded: Update[] = [];
  for (const update of push.updates) if (await isGuarded(gate, push, update)) guarded.push(update);
  const open = push.updates.filter((update) => !guarded.includes(update));
  const refusals = (
    await Promise.all(
      open.flatMap((update) => [lossRefusals(project, push, update), policyRefusals(project, push, update)]),
    )
  ).flat();
  const [first] = guarded;
  // A new project's first push has to create its default branch.
  if (!first || (guarded.every(({ remoteOid }) => !remoteOid) && (await isEmptyRemote(project.repo, push.url))))
    return refusals;

  const names = guarded.map(({ branch }) => branch).join(' and ');
  const title = `${names} ${guarded.length > 1 ? 'are' : 'is'} protected: changes get there through a pull request.`;
  const subjects = guarded.map(
    ({ remoteRef, commit, remoteOid }) => `${push.remote} ${remoteRef} ${remoteOid} ${commit}`,
  );
  const remedy =
    takesMerges(project, push, first) && first.commit
      ? {
          details: ['This project also takes a sealed commit that builds on its tip.'],
          next: 'kernel workspace finish --merge --run' as const,
        }
      : howToMove(project, push, first);
  return [{ name: 'protected-branch', subjects, title, ...remedy }, ...refusals];
}
