import { join } from 'node:path';
import { Failure } from '../../base/failure.ts';
import { listSome } from '../../base/text.ts';
import { commitFiles } from '../../git/commit-files.ts';
import { type ChangedFile, diffTrees } from '../../git/diff.ts';
import { mergeBase, readCommits } from '../../git/history.ts';
import { mergedTree } from '../../git/landed.ts';
import { advanceLocalTrunk } from '../../git/local-trunk.ts';
import { readObjects, resolveRevision } from '../../git/objects.ts';
import { commitPaths, fetchBranch, push, type Transfer, tryPorcelain } from '../../git/porcelain.ts';
import { fetchedRef, hasRemote, type Trunk } from '../../git/remotes.ts';
import { openRepo, type Repo } from '../../git/repo.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import { withLock } from '../../store/lock.ts';
import { temporaryFolder } from '../../store/state.ts';
import { HANDOFFS, isRecord, SESSIONS } from '../files/layout.ts';

export interface Published {
  state: 'pushed' | 'no-remote' | 'offline' | 'refused';
  details: string[];
}

const ATTEMPTS = 10;
const TASK_PATH = /^tasks\/(?:log\/)?(task-[\da-f]+)[./]/;
const SUBJECT_START = 'docs: ';

/** A subject without words suits a project in any language. */
const messageFor = (paths: readonly string[]) => SUBJECT_START + paths.at(-1);
const taskOf = (path: string) => TASK_PATH.exec(path)?.[1];

function isNote({ path, status }: ChangedFile): boolean {
  return status === 'added' && isRecord(path) && (path.startsWith(SESSIONS) || path.startsWith(HANDOFFS));
}

/** The remote's tip with the committed records that it lacks, and nothing else. `isAll`: HEAD has no more than that. */
async function recordsOnTop(repo: Repo, head: string, tip: string) {
  const base = await mergeBase(repo, head, tip);
  const [unpushed, commits] = await Promise.all([
    diffTrees(repo, base ?? repo.emptyTree, head),
    readCommits(repo, [head, `^${tip}`]),
  ]);
  // The subjects of earlier calls tell which tasks were handed in, also while the remote was away.
  const tasks = commits.flatMap(({ message }) => taskOf(message.slice(SUBJECT_START.length)) ?? []);
  const records = unpushed.filter((file) => isNote(file) || tasks.includes(taskOf(file.path) ?? ''));
  if (records.length === unpushed.length && base === tip) return { commit: head, isAll: true, hasTask: false };

  const there = await readObjects(
    repo,
    records.map(({ path }) => `${tip}:${path}`),
  );
  // A file that somebody else has changed meanwhile is left to a merge.
  const lacking = records.filter(
    ({ status, baseOid }, at) => there[at]?.oid === (status === 'added' ? undefined : baseOid),
  );
  const arrived = records.filter(({ oid }, at) => there[at]?.oid === oid);
  const message = messageFor(lacking.map(({ path }) => path));
  const request = { parent: tip, files: lacking, message, index: join(temporaryFolder(), 'index') };
  return {
    commit: lacking.length > 0 ? await commitFiles(repo, request) : tip,
    isAll: lacking.length + arrived.length === unpushed.length,
    hasTask: lacking.some(({ path }) => taskOf(path)),
  };
}

/** Both ways keep edits and staged files, and decline where they could not. */
async function follow(repo: Repo, { commit, isAll, hasTask }: Awaited<ReturnType<typeof recordsOnTop>>) {
  if (!repo.branch || commit === repo.head || (await resolveRevision(repo, 'HEAD')) !== repo.head) return;
  if (isAll) await tryPorcelain(repo, ['checkout', '--no-overwrite-ignore', '-B', repo.branch, commit]);
  // Unlike a note, a task changes again, and would then conflict with its own copy.
  else if (hasTask && (await mergedTree(repo, 'HEAD', commit))) {
    await tryPorcelain(repo, ['merge', '--no-edit', '--no-autostash', '--no-overwrite-ignore', commit]);
  }
}

function unsent({ outcome, messages }: Transfer): Published {
  return { state: outcome === 'offline' ? 'offline' : 'refused', details: messages };
}

/** Without a remote, the local default branch is what all workspaces share. */
async function landLocally(repo: Repo, trunk: Trunk): Promise<Published> {
  const tip = repo.branch === trunk.branch ? undefined : await resolveRevision(repo, `refs/heads/${trunk.branch}`);
  if (tip && repo.head) {
    const onTop = await recordsOnTop(repo, repo.head, tip);
    const details = await advanceLocalTrunk({ repo, trunk }, onTop.commit);
    if (details.length > 0) return { state: 'refused', details };
    await follow(repo, onTop);
  }
  return { state: 'no-remote', details: [] };
}

async function pushRecords({ path, trunk }: DocsHome): Promise<Published> {
  const repo = await openRepo(path);
  if (!repo.head || !(await hasRemote(repo, trunk.remote))) return landLocally(repo, trunk);
  const branch = `refs/heads/${trunk.branch}`;
  let last: { tip: string | undefined; transfer: Transfer } | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const fetched = await fetchBranch(repo, trunk);
    if (fetched.outcome === 'offline' || fetched.outcome === 'refused') return unsent(fetched);
    const tip = fetched.outcome === 'missing' ? undefined : await resolveRevision(repo, fetchedRef(trunk));
    // Only a push that lost a race is worth repeating.
    if (last && last.tip === tip) break;
    const onTop = tip ? await recordsOnTop(repo, repo.head, tip) : undefined;
    const transfer = await push(repo, trunk.remote, [`${onTop?.commit ?? repo.head}:${branch}`]);
    last = { tip, transfer };
    if (!transfer.ok) continue;
    if (onTop) await follow(repo, onTop);
    if (onTop && repo.branch !== trunk.branch) await advanceLocalTrunk({ repo, trunk }, onTop.commit);
    return { state: 'pushed', details: [] };
  }
  return last ? unsent(last.transfer) : { state: 'refused', details: [] };
}

/**
 * Commits a session's notes or one task's files in a docs repository. From whichever branch, it then pushes them to the
 * default branch, with any that an earlier call could not send and none of the user's other commits.
 */
export function publishRecords(home: DocsHome, files: readonly string[]): Promise<Published> {
  return withLock(join(home.repo.commonDir, 'kernel-session'), async () => {
    try {
      if (files.length > 0) await commitPaths(home.repo, files, messageFor(files));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      const cause = `It is saved in ${home.path} as ${listSome(files)}, but not committed.`;
      const next = `mend that and commit it there as "${messageFor(files)}", then: kernel session close` as const;
      throw new Failure(error.kind, cause, next, [error.message, ...error.details]);
    }
    return pushRecords(home);
  });
}
