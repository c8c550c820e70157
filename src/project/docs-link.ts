import { join, relative, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import { isCheckout } from '../base/paths.ts';
import { readText } from '../base/text.ts';
import { mainRoot, openRepo, type Repo } from '../git/repo.ts';
import { Records } from '../store/records.ts';
import { repoState } from '../store/state.ts';

/** A folder named twice, so that it is found after a move of either the repository or the whole project. */
interface Place {
  absolute: string;
  fromGitDir: string;
}

/** What ties a code repository to its docs repository. It is local state, since no commit may hold a machine's path. */
export interface DocsLink {
  /** This repository's key in `repos`. */
  name: string;
  place: Place;
}

function placeOf(repo: Repo, path: string): Place {
  return { absolute: path, fromGitDir: relative(repo.commonDir, path) };
}

function findPlace(repo: Pick<Repo, 'commonDir'>, place: Place | undefined): string | undefined {
  const paths = place ? [resolve(repo.commonDir, place.fromGitDir), place.absolute] : [];
  return paths.find(isCheckout);
}

/** It lies in the worktree's own git dir, so git removes it with the worktree. */
function worktreeState(repo: Repo): Records {
  return new Records(join(repo.gitDir, 'kernel-worktree'));
}

export function readDocsLink(repo: Pick<Repo, 'commonDir'>): DocsLink | undefined {
  return repoState(repo).read('docs-link');
}

export function writeDocsLink(repo: Repo, docs: Repo, name: string): void {
  repoState(repo).write<DocsLink>('docs-link', { name, place: placeOf(repo, mainRoot(docs)) });
  // Otherwise a damaged link would bring this repository's earlier policy back.
  repoState(repo).delete('policy');
  repoState(docs).write<Place>(`repos/${name}`, placeOf(docs, mainRoot(repo)));
}

/** Where this machine has a code repository that was linked to these docs. */
export function linkedRepoPath(docs: Repo, name: string): string | undefined {
  return findPlace(docs, repoState(docs).read(`repos/${name}`));
}

export function linkedDocsPath(repo: Pick<Repo, 'commonDir'>, link: DocsLink): string | undefined {
  return findPlace(repo, link.place);
}

/** Gives one worktree of a code repository its own worktree of the docs repository. The policy stays the same. */
export function pointAtDocsWorktree(codeWorktree: Repo, docsWorktreePath: string): void {
  worktreeState(codeWorktree).write<Place>('docs', placeOf(codeWorktree, docsWorktreePath));
}

/** The worktree of the docs repository that serves this worktree of a code repository. */
export async function openLinkedDocs(repo: Repo, link: DocsLink): Promise<Repo> {
  const path = linkedDocsPath(repo, link);
  if (!path) {
    const cause = `The docs repository, which holds this project's policy, is no longer at ${link.place.absolute}.`;
    throw new Failure('environment', cause, 'kernel docs sync --docs <where it is now>');
  }
  const ownPath = findPlace(repo, worktreeState(repo).read('docs'));
  const [shared, own] = await Promise.all([openRepo(path), ownPath ? openRepo(ownPath) : undefined]);
  return own?.commonDir === shared.commonDir ? own : shared;
}

export const AGENTS_FILE = 'AGENTS.md';
export const CLAUDE_FILE = 'CLAUDE.md';

/** The line by which a code repository's AGENTS.md tells any clone that its policy is in a docs repository. */
export function nameMarker(name: string): string {
  return `<!-- kernel:repo ${name} -->`;
}

export function markedName(agentsText: string | undefined): string | undefined {
  return /^<!-- kernel:repo ([\w.-]+) -->\r?$/m.exec(agentsText ?? '')?.[1];
}

export function markedNameOnDisk({ root }: { root: string }): string | undefined {
  return markedName(readText(join(root, AGENTS_FILE)));
}

/** A new clone must not be given a policy or a docs home of its own. */
export function refuseUnlinked(repo: Repo): void {
  if (readDocsLink(repo) || markedNameOnDisk(repo) === undefined) return;
  const cause = "This project's docs and policy are in a docs repository, to which this clone is not linked yet.";
  throw new Failure('usage', cause, `kernel docs sync --docs <a clone of the repository that ${AGENTS_FILE} names>`);
}
