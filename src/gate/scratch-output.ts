import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../base/text.ts';
import { diffTrees } from '../git/diff.ts';
import { untrackedFiles } from '../git/disk.ts';
import type { Repo } from '../git/repo.ts';
import type { GitPlace } from '../git/run.ts';
import { writeAtomic } from '../store/files.ts';
import { DEPENDENCY_FOLDERS } from './install-state.ts';

interface Built {
  tree: string;
  /** The untracked files that the worktree had too. */
  shared: string[];
}

/** Few builds remove what they no longer make, and nobody sees a scratch checkout to clean it. This tells when to. */
export class ScratchOutput {
  readonly #repo: Repo;
  readonly #path: string;
  #built: Built | undefined;

  constructor(repo: Repo, slot: string) {
    this.#repo = repo;
    this.#path = join(slot, 'built.json');
    this.#built = JSON.parse(readText(this.#path) ?? 'null') ?? undefined;
  }

  /** Whether a source has gone since the last checkout, or the user has deleted their own copy of some output. */
  async isStaleFor(tree: string): Promise<boolean> {
    if (!this.#built) return false;
    if (!this.#built.shared.every(this.#isInWorktree)) return true;
    return diffTrees(this.#repo, this.#built.tree, tree).then(
      (files) => files.some(({ status }) => status === 'deleted'),
      // Git prunes a tree that was never committed.
      () => true,
    );
  }

  noteCheckout(tree: string, keptOutput: boolean): void {
    this.#write({ tree, shared: (keptOutput && this.#built?.shared) || [] });
  }

  async noteFiles(scratch: GitPlace): Promise<void> {
    const shared = (await untrackedFiles(scratch, DEPENDENCY_FOLDERS)).filter(this.#isInWorktree);
    if (this.#built) this.#write({ ...this.#built, shared });
  }

  readonly #isInWorktree = (path: string) => existsSync(join(this.#repo.root, path));

  #write(built: Built): void {
    this.#built = built;
    writeAtomic(this.#path, JSON.stringify(built));
  }
}
