import { basename, join } from 'node:path';
import { codeNames, splitGlob } from '../../project/repo-globs.ts';
import { listFolder } from '../../store/files.ts';
import { type Claim, isExpired, readClaims, UNREADABLE } from '../claims/board.ts';
import { divergence } from '../claims/freeze.ts';
import { callerOf, describeClaim } from '../claims/holding.ts';
import { readDecisions } from '../decisions/standing.ts';
import { branchRefs, copiesOn } from '../files/elsewhere.ts';
import type { Item, Problem, Task } from '../files/item.ts';
import { readLog } from '../files/log.ts';
import { FOLDERS, readShelf } from '../files/shelf.ts';
import type { Ledger } from '../place.ts';
import { REFS } from '../remote.ts';
import { cyclesIn, describeCycle, edgesOf } from '../tasks/blockers.ts';

function* referenceProblems(ledger: Ledger, item: Item, exists: (id: string) => boolean, checks: readonly string[]) {
  const problem = (message: string): Problem => ({ kind: 'reference', path: item.path, message });
  const [ids, named, isLiving] =
    item.type === 'task'
      ? [item.blockedBy, item.verify, item.status === 'open']
      : [item.supersedes, item.enforcedBy, item.status !== 'rejected'];
  for (const id of ids) if (!exists(id)) yield problem(`It refers to ${id}, which does not exist.`);
  if (!isLiving) return;
  for (const name of named) if (!checks.includes(name)) yield problem(`The policy has no check "${name}".`);
  for (const repo of new Set(item.scope.map((glob) => splitGlob(ledger.home, glob).repo))) {
    if (repo && !codeNames(ledger.home).includes(repo)) yield problem(`There is no repository "${repo}".`);
  }
}

async function logProblems(ledger: Ledger, tasks: Map<string, Task>, exists: (id: string) => boolean) {
  const problems: Problem[] = [];
  for (const folder of [ledger.home.path, ledger.localPath].map((root) => join(root, FOLDERS.task, 'log'))) {
    for (const id of listFolder(folder)) {
      const task = tasks.get(id);
      if (!exists(id)) problems.push({ kind: 'reference', path: join(folder, id), message: 'This log has no task.' });
      if (!task) continue;
      const { entries, problems: damaged } = await readLog(task);
      problems.push(...damaged);
      const end = entries.find(({ kind }) => kind === 'done' || kind === 'closed');
      if (!end || task.status !== 'open' || task.flaws.some(({ kind }) => kind === 'status')) continue;
      problems.push({ kind: 'status', path: task.path, message: `It was reopened by hand: its log says ${end.kind}.` });
    }
  }
  return problems;
}

/** A live claim on a task that is not here is no fault, since its holder may not have pushed the task yet. */
async function claimProblems(ledger: Ledger, tasks: Map<string, Task>, exists: (id: string) => boolean) {
  const claims = [...(await readClaims(ledger)).values()].filter(({ state }) => state === 'held');
  const holder = await callerOf(ledger);
  const absent = claims.filter((claim) => !exists(claim.task) && (isExpired(claim) || claim.holder === holder));
  const ids = absent.map(({ task }) => task);
  const elsewhere = ids.length > 0 ? await copiesOn(ledger, await branchRefs(ledger), ids) : [];
  const orphan = (claim: Claim, why: string): Problem => ({
    kind: 'claim',
    path: REFS.claims + claim.task,
    message: `An orphaned claim, ${describeClaim(claim)}: ${why}. Next: kernel release ${claim.task} --reason "<why>"`,
  });
  return claims.flatMap((claim): Problem | [] => {
    const task = tasks.get(claim.task);
    if (claim.holder === UNREADABLE) return orphan(claim, 'it is damaged, or a newer kernel wrote it');
    if (absent.includes(claim) && !elsewhere.some(({ id }) => id === claim.task)) {
      return orphan(claim, 'no branch has its task');
    }
    if (!task) return [];
    if (task.status !== 'open') return orphan(claim, `its task is ${task.status}`);
    // Another branch may have amended the task before claiming it.
    const isSameCopy = claim.holder === holder || claim.branch === ledger.project.repo.branch;
    const message = isSameCopy && divergence(ledger, task, claim);
    return message ? { kind: 'frozen', path: task.path, message } : [];
  });
}

/** Tests every invariant of the ledger. `checks` are the names that a verifier may have. */
export async function checkLedger(ledger: Ledger, checks: readonly string[]) {
  const [decisions, tasks] = await Promise.all([readDecisions(ledger), readShelf(ledger, 'task')]);
  const unread = [...decisions.problems, ...tasks.problems];
  const items = [...decisions.items.filter(({ standing }) => standing !== 'superseded'), ...tasks.items];
  // A damaged file is reported once, and not again for each reference to it.
  const files = new Set([...decisions.items, ...tasks.items, ...unread].map(({ path }) => basename(path)));
  const exists = (id: string) => files.has(`${id}.md`);
  const byId = new Map(tasks.items.map((task) => [task.id, task]));
  const cycles = [...cyclesIn(edgesOf(tasks.items))].map(
    (cycle): Problem => ({
      kind: 'reference',
      path: byId.get(cycle[0] ?? '')?.path ?? '',
      message: `These tasks block each other: ${describeCycle(cycle)}.`,
    }),
  );
  const problems = [
    ...unread,
    ...items.flatMap((item) => [...referenceProblems(ledger, item, exists, checks)]),
    ...cycles,
    ...(await logProblems(ledger, byId, exists)),
    ...(await claimProblems(ledger, byId, exists)),
  ];
  return { tasks: tasks.items.length, decisions: decisions.items.length, problems };
}
