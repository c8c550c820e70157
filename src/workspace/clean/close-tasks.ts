import { join } from 'node:path';
import { asFailure, Failure } from '../../base/failure.ts';
import { removeScratchesOf } from '../../gate/scratch-pool.ts';
import { hasLanded } from '../../git/landed.ts';
import { advanceLocalTrunk } from '../../git/local-trunk.ts';
import { commitPaths, porcelain, push, removeWorktree } from '../../git/porcelain.ts';
import { openRepo } from '../../git/repo.ts';
import { git } from '../../git/run.ts';
import { openLedger, readClaims, recordDone } from '../../ledger/ledger.ts';
import { loadProject } from '../../project/project.ts';
import { temporaryFolder } from '../../store/state.ts';
import { recordMessage } from '../assignment.ts';
import { type Closing, forgetClosing } from '../closing.ts';
import { sourceProject } from '../member.ts';
import { inTurn, sourceOf } from '../record.ts';
import { fetchBranches, PUSH_SILENCE_MS, transferFailure } from '../sync.ts';
import { readTips } from '../tips.ts';
import { askForge, readBranch } from './survey.ts';

async function isCodeMerged({ branch, code }: Closing, asksForge: boolean): Promise<boolean> {
  const verdicts = code.map(async ({ member, commit }) => {
    const state = await readBranch(branch, member);
    // The branch may have been deleted or reset since.
    if (state.trunkTip && (await hasLanded(sourceOf(member), commit, state.trunkTip))) return true;
    return (asksForge ? await askForge(branch, state) : state).work === 'merged';
  });
  return (await Promise.all(verdicts)).every(Boolean);
}

/** Commits and pushes in a worktree of its own, so that nobody's work goes along and a failure leaves nothing. */
async function publishRecord({ task, docs }: Closing): Promise<{ commit: string; isPushed: boolean }> {
  const { remote, branch } = docs.trunk;
  const fetched = await fetchBranches(docs, []);
  if (fetched?.ok === false) throw transferFailure(remote, fetched);
  const { trunkTip = branch } = (await readTips(docs, []))(branch);
  const root = join(temporaryFolder(), docs.name);
  await porcelain(sourceOf(docs), ['worktree', 'add', '--detach', '--', root, trunkTip]);
  try {
    const files = await recordDone(openLedger(await loadProject(await openRepo(root))), task);
    if (files.length > 0) await commitPaths({ root }, files, recordMessage(task));
    const sent =
      fetched && (await push({ root }, remote, [`HEAD:refs/heads/${branch}`], { silenceMs: PUSH_SILENCE_MS }));
    if (sent?.ok === false) throw transferFailure(remote, sent);
    return { commit: await git({ root }, ['rev-parse', 'HEAD']), isPushed: sent !== undefined };
  } finally {
    await removeWorktree(sourceOf(docs), root, { force: true });
    removeScratchesOf(root);
  }
}

async function closeIfMerged(closing: Closing, asksForge: boolean): Promise<string[]> {
  const { task, docs } = closing;
  const project = await sourceProject(docs);
  const claim = (await readClaims(openLedger(project))).get(task.id);
  if (claim?.state !== 'finished' || claim.holder !== task.finishedBy) {
    forgetClosing(closing);
    return [];
  }
  if (!(await isCodeMerged(closing, asksForge))) return [];
  const { commit, isPushed } = await inTurn([docs], () => publishRecord(closing));
  const [cause, ...details] = await advanceLocalTrunk(project, commit);
  if (cause && !isPushed) throw new Failure('refused', cause, 'git status', details);
  forgetClosing(closing);
  return [`${task.id} is done, since its work is merged.`];
}

/** Marks the tasks as done whose code is merged, as last fetched. Returns what the user should know. */
export async function closeMergedTasks(closings: readonly Closing[], asksForge: boolean): Promise<string[]> {
  const notes: string[] = [];
  for (const closing of closings) {
    try {
      notes.push(...(await closeIfMerged(closing, asksForge)));
    } catch (error) {
      const { kind, message, details, next } = asFailure(error);
      if (kind === 'interrupted') throw error;
      const step = kind === 'diverged' ? `To hand it back: ${next}` : 'To try again: kernel workspace clean';
      notes.push(
        `${closing.task.id} could not be marked as done in ${closing.docs.name}. ${message}`,
        ...details,
        step,
      );
    }
  }
  return notes;
}
