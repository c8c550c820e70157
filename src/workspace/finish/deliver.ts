import type { Next } from '../../base/next.ts';
import { shellQuote } from '../../base/text.ts';
import { isAncestor } from '../../git/history.ts';
import { resolveRevision } from '../../git/objects.ts';
import { fetchBranch, push } from '../../git/porcelain.ts';
import { fetchedRef } from '../../git/remotes.ts';
import { git } from '../../git/run.ts';
import { say } from '../../terminal/output.ts';
import { transferFailure } from '../sync.ts';
import { finishCommand, refusal, type Sealed, type Work } from './ready.ts';

/** The default branch as it is now: on the remote, or without one here. Undefined where it does not exist yet. */
export async function freshTrunk({ gate, hasRemote }: Work): Promise<{ name: string; tip: string } | undefined> {
  const { repo, trunk } = gate.project;
  const fetched = hasRemote ? await fetchBranch(repo, trunk) : undefined;
  if (fetched?.outcome === 'missing') return undefined;
  if (fetched && !fetched.ok) throw transferFailure(trunk.remote, fetched);
  const tip = await resolveRevision(repo, fetched ? fetchedRef(trunk) : `refs/heads/${trunk.branch}`);
  return tip ? { name: fetched ? `${trunk.remote}/${trunk.branch}` : trunk.branch, tip } : undefined;
}

/** Only a fast-forward lands exactly the sealed content. */
export async function demandFastForward(sealed: Sealed): Promise<void> {
  const base = await freshTrunk(sealed);
  if (!base || (await isAncestor(sealed.gate.project.repo, base.tip, sealed.seal.commit))) return;
  throw refusal(
    `${base.name} has commits that this branch lacks, so a merge would land content that was never checked.`,
    `git rebase ${shellQuote(base.name)} && ${finishCommand({ merge: true })}`,
  );
}

/** Pushes the sealed commit by its id, so that a commit made meanwhile stays here. `flags` can make it a trial. */
export async function pushSealed({ gate, seal, branch }: Sealed, merge: boolean, flags: string[] = []): Promise<void> {
  const { repo, trunk } = gate.project;
  const { remote } = trunk;
  const target = merge ? trunk.branch : branch;
  const send = (...more: string[]) =>
    push(repo, remote, [`${seal.commit}:refs/heads/${target}`], { flags: ['--no-follow-tags', ...flags, ...more] });

  let sent = await send();
  if (sent.outcome === 'behind' && target !== trunk.branch) {
    // After a rebase or an amend. Git replaces only what this branch once held, and never somebody else's commits.
    await fetchBranch(repo, { remote, branch });
    sent = await send('--force-with-lease', '--force-if-includes');
  }
  if (sent.outcome === 'behind') {
    const next: Next = `git pull --rebase ${shellQuote(remote)} ${shellQuote(target)} && ${finishCommand({ merge })}`;
    throw refusal(`${remote}/${target} has commits that this branch lacks.`, next);
  }
  if (!sent.ok) throw transferFailure(remote, sent);
  if (flags.length === 0) say(sent.messages.filter((line) => line.startsWith('kernel: ')));
}

/** As `git push -u` does, so that `git pull` and `git status` know the pushed branch. */
export async function trackPushed({ gate: { project }, branch }: Sealed): Promise<void> {
  await git(project.repo, ['config', `branch.${branch}.remote`, project.trunk.remote]);
  await git(project.repo, ['config', `branch.${branch}.merge`, `refs/heads/${branch}`]);
}
