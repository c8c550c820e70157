import { join } from 'node:path';
import { commitFiles } from '../git/commit-files.ts';
import { type ChangedFile, diffTrees } from '../git/diff.ts';
import { mergeBase } from '../git/history.ts';
import { readObjects, resolveRevision } from '../git/objects.ts';
import { fetch, push, type Transfer, tryPorcelain } from '../git/porcelain.ts';
import { fetchedRef, hasRemote } from '../git/remotes.ts';
import { openRepo, type Repo } from '../git/repo.ts';
import type { DocsHome } from '../project/docs-home.ts';
import { temporaryFolder } from '../store/state.ts';
import { HANDOFFS, isRecord, SESSIONS } from './layout.ts';

export interface Published {
  state: 'pushed' | 'no-remote' | 'offline' | 'refused';
  details: string[];
}

const ATTEMPTS = 10;

/** A subject without words suits a project in any language. */
export function notesMessage(paths: readonly string[]): string {
  return `docs: ${paths.at(-1)}`;
}

function isNote({ path, status }: ChangedFile): boolean {
  return status === 'added' && isRecord(path) && (path.startsWith(SESSIONS) || path.startsWith(HANDOFFS));
}

/** The commit that has the remote's tip and every committed note that it lacks, and nothing else. */
async function notesOnTop(repo: Repo, head: string, tip: string) {
  const base = await mergeBase(repo, head, tip);
  const unpushed = await diffTrees(repo, base ?? repo.emptyTree, head);
  const notes = unpushed.filter(isNote);
  const isAll = notes.length === unpushed.length;
  if (isAll && base === tip) return { commit: head, isAll };
  const there = await readObjects(
    repo,
    notes.map(({ path }) => `${tip}:${path}`),
  );
  const lacking = notes.filter((_, at) => !there[at]);
  const message = notesMessage(lacking.map(({ path }) => path));
  const request = { parent: tip, files: lacking, message, index: join(temporaryFolder(), 'index') };
  return { commit: lacking.length > 0 ? await commitFiles(repo, request) : tip, isAll };
}

function unsent({ outcome, messages }: Transfer): Published {
  return { state: outcome === 'offline' ? 'offline' : 'refused', details: messages };
}

/**
 * Pushes the committed notes, and none of the user's other commits, to the docs repository's default branch. Notes
 * are new files with random names, so putting them on another's tip never conflicts.
 */
export async function publishNotes({ path, trunk }: DocsHome): Promise<Published> {
  const repo = await openRepo(path);
  if (!repo.head || !(await hasRemote(repo, trunk.remote))) return { state: 'no-remote', details: [] };
  const branch = `refs/heads/${trunk.branch}`;
  let last: { tip: string | undefined; transfer: Transfer } | undefined;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const fetched = await fetch(repo, trunk.remote, [`+${branch}:${fetchedRef(trunk)}`]);
    if (fetched.outcome === 'offline' || fetched.outcome === 'refused') return unsent(fetched);
    const tip = fetched.outcome === 'missing' ? undefined : await resolveRevision(repo, fetchedRef(trunk));
    // Only a push that lost a race is worth repeating.
    if (last && last.tip === tip) break;
    const { commit, isAll } = tip ? await notesOnTop(repo, repo.head, tip) : { commit: repo.head, isAll: true };
    const transfer = await push(repo, trunk.remote, [`${commit}:${branch}`]);
    last = { tip, transfer };
    if (!transfer.ok) continue;
    const isUnmoved = (await resolveRevision(repo, 'HEAD')) === repo.head;
    if (commit !== repo.head && isAll && isUnmoved && repo.branch === trunk.branch) {
      // A checkout keeps edits and staged files, and declines where it could not.
      await tryPorcelain(repo, ['checkout', '--no-overwrite-ignore', '-B', trunk.branch, commit]);
    }
    return { state: 'pushed', details: [] };
  }
  return last ? unsent(last.transfer) : { state: 'refused', details: [] };
}
