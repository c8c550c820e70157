import { text } from 'node:stream/consumers';
import { allowedForGood, enforce, spendGrants } from '../approval/overrides.ts';
import type { Refusal } from '../approval/refusal.ts';
import { plural } from '../base/text.ts';
import { changeSince } from '../gate/changes.ts';
import { checkCommits, messageSubject } from '../gate/commit-messages.ts';
import { runGate } from '../gate/run.ts';
import { findingLines, refusalsOf } from '../gate/verdict.ts';
import type { Commit } from '../git/history.ts';
import { branchOfRef, shortOid } from '../git/repo.ts';
import type { Project } from '../project/project.ts';
import { openGate, openHookRepo } from './open-gate.ts';
import { branchRefusals } from './protected-branches.ts';
import { ownCommits, readPush } from './push.ts';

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
  const isAtHead = oldest.oid === tip && tip === project.repo.head;
  return [
    {
      name: 'message',
      subjects: refused.map(({ message }) => messageSubject(message)),
      title: `${plural(refused.length, 'commit message')} must be reworded.`,
      details: findingLines(found.filter((finding) => oids.has(finding.commit ?? ''))),
      next: isAtHead
        ? 'git commit --amend -m "<the mended message>"'
        : `git rebase -i ${since}, and mark them "reword"`,
      isLasting: true,
    },
  ];
}

export async function prePush(args: readonly string[]): Promise<void> {
  const input = await text(process.stdin);
  if (!input.trim()) return;
  const repo = await openHookRepo();
  const gate = await openGate(repo, true);
  const push = await readPush(gate.project, args, input);
  const grants = enforce(repo, 'push', await branchRefusals(gate.project, push));

  const judged = new Set<string>();
  for (const { commit: tip, remoteRef, branch, source } of push.updates) {
    if (!tip || BOOKKEEPING.test(remoteRef) || judged.has(`${tip} ${branch}`)) continue;
    judged.add(`${tip} ${branch}`);
    const { range, change } = await changeSince(repo, push.known, { tip, branch });
    if (range.length === 0) continue;
    const local = branchOfRef(source) ?? repo.branch;
    const own = await ownCommits(gate.project, push, tip, range);
    grants.push(...enforce(repo, 'push', await messageRefusals(gate.project, tip, own), local));
    const { results } = await runGate(gate, { change, source: 'commit' }, { stage: 'push' });
    grants.push(...enforce(repo, 'push', refusalsOf(results, change.tree, 'git commit, and push again'), local));
  }
  spendGrants(repo, grants);
}
