import { text } from 'node:stream/consumers';
import { allowedForGood, enforce, spendGrants } from '../approval/overrides.ts';
import { OVERRIDE_COMMAND, type Refusal } from '../approval/refusal.ts';
import { thisCommand } from '../base/next.ts';
import { plural, shellQuote } from '../base/text.ts';
import { checkCommits, messageSubject } from '../gate/commit-messages.ts';
import type { Gate } from '../gate/gate.ts';
import { runGate } from '../gate/run.ts';
import { readSeal, withoutLifted } from '../gate/seal.ts';
import { findingLines, refusalsOf } from '../gate/verdict.ts';
import { remoteUrls } from '../git/credentials.ts';
import type { Commit } from '../git/history.ts';
import { resolveRevision } from '../git/objects.ts';
import { fetchedRef } from '../git/remotes.ts';
import { branchOfRef, type Repo, shortOid } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import { openAnyWorktree, openGate } from './open-gate.ts';
import { branchRefusals } from './protected-branches.ts';
import { ownCommits, pushedChange, readPush } from './push.ts';
import { nameRefusals, withoutNameRules } from './pushed-name.ts';

// Commits under these refs hold notes and claims, not the project's files.
const BOOKKEEPING = /^refs\/(?:notes|kernel)\//;

async function messageRefusals(project: Project, tip: string, commits: readonly Commit[]): Promise<Refusal[]> {
  const found = await checkCommits(project, commits);
  const faulty = new Set(found.map((finding) => finding.commit));
  const isAllowed = allowedForGood(project.repo);
  const refused = commits.filter(
    ({ oid, message }) => faulty.has(oid) && !isAllowed('message', messageSubject(message)),
  );
  const oldest = refused.at(-1);
  if (!oldest) return [];
  const oids = new Set(refused.map(({ oid }) => oid));
  const since = oldest.parents.length > 0 ? `${shortOid(oldest.oid)}~` : '--root';
  // A plain rebase would drop the merges, and copy the commits that they brought in.
  const keepsMerges = commits.some(({ parents }) => parents.length > 1) ? ' --rebase-merges' : '';
  const isAtHead = oldest.oid === tip && tip === project.repo.head;
  return [
    {
      name: 'message',
      subjects: refused.map(({ message }) => messageSubject(message)),
      title: `${plural(refused.length, 'commit message')} must be reworded${isAtHead ? '' : ' ("reword" in the rebase)'}.`,
      details: findingLines(found.filter((finding) => oids.has(finding.commit ?? ''))),
      next: isAtHead ? 'git commit --amend --only -m "<the mended message>"' : `git rebase -i${keepsMerges} ${since}`,
      isLasting: true,
    },
  ];
}

/** The commands that mend a branch act on the one that is checked out, which need not be the pushed one. */
function mendedOn(branch: string | undefined, repo: Repo, refusals: Refusal[]): Refusal[] {
  if (branch === undefined || branch === repo.branch) return refusals;
  return refusals.map((refusal) =>
    refusal.next.includes(OVERRIDE_COMMAND)
      ? refusal
      : { ...refusal, next: `git switch ${shellQuote(branch)}, then: ${refusal.next}` },
  );
}

/** Throws where the push is refused. Returns the grants that it relies on, and spends none. */
async function judgePush(gate: Gate, args: readonly string[], input: string): Promise<string[]> {
  const { project } = gate;
  const { repo } = project;
  const push = await readPush(project, args, input);
  const grants = enforce(repo, 'push', await branchRefusals(gate, push));

  const judged = new Set<string>();
  for (const update of push.updates) {
    const { commit: tip, remoteRef, branch, source } = update;
    if (!tip || BOOKKEEPING.test(remoteRef) || judged.has(`${tip} ${branch}`)) continue;
    judged.add(`${tip} ${branch}`);
    const { range, change } = await pushedChange(project, push, tip, branch);
    const local = branchOfRef(source) ?? repo.branch;
    const seal = readSeal(repo, tip);
    // A person's override holds for the commits that the seal covers, and not for the history below them.
    const due = seal && !change.commits.includes(seal.base) ? withoutLifted(gate, seal) : gate;
    grants.push(...enforce(repo, 'push', await nameRefusals(due, push, update), local));
    if (change.commits.length === 0) continue;

    const refuse = (refusals: Refusal[]) => enforce(repo, 'push', mendedOn(local, repo, refusals), local);
    grants.push(...refuse(await messageRefusals(project, tip, await ownCommits(project, push, tip, range))));
    const { results } = await runGate(withoutNameRules(due), { change, source: 'commit' }, { stage: 'push' });
    grants.push(...refuse(refusalsOf(results, change.tree, `git add <those files> && git commit && ${thisCommand()}`)));
  }
  return grants;
}

/** Judges a push to the project's remote as the hook will, by what was last fetched and without connecting. */
export async function rehearsePush(gate: Gate, commit: string, branch: string): Promise<string[]> {
  const { repo, trunk } = gate.project;
  const [[url = ''], fetched = '0'] = await Promise.all([
    remoteUrls(repo, trunk.remote),
    resolveRevision(repo, fetchedRef({ ...trunk, branch })),
  ]);
  return judgePush(gate, [trunk.remote, url], `${commit} ${commit} refs/heads/${branch} ${fetched}`);
}

export async function prePush(args: readonly string[]): Promise<void> {
  const input = await text(process.stdin);
  if (!input.trim()) return;
  const repo = await openAnyWorktree();
  spendGrants(repo, await judgePush(await openGate(repo, true), args, input));
}
