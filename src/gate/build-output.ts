import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import { untrackedFiles } from '../git/disk.ts';
import type { Repo } from '../git/repo.ts';
import type { GitPlace } from '../git/run.ts';
import { repoState } from '../store/state.ts';
import { DEPENDENCY_FOLDERS } from './install-state.ts';
import type { Receipt } from './receipts.ts';

const MOST_FILES = 20_000;

interface Left {
  digest: string | undefined;
  /** The runs whose output is there, each named by its log. */
  runs: string[];
}

/**
 * A needed check's pass is not enough for those that need it: its output must also be there, and be of that run.
 * This remembers which runs a folder's untracked files come from.
 */
export class BuildOutput {
  readonly #repo: Repo;
  readonly #place: GitPlace;
  readonly #index: string | undefined;
  readonly #name: string;

  constructor(repo: Repo, place: GitPlace, index: string | undefined) {
    this.#repo = repo;
    this.#place = place;
    this.#index = index;
    this.#name = `output/${fingerprint([repo.root, place.root === repo.root])}`;
  }

  /** Tells whether a run's output is still as it was left. */
  async intact(): Promise<(receipt: Receipt) => boolean> {
    const left = repoState(this.#repo).read<Left>(this.#name);
    const isIntact = left?.digest !== undefined && left.digest === (await this.#digest());
    return (receipt) => isIntact && left.runs.includes(receipt.log);
  }

  async remember(receipts: readonly Receipt[]): Promise<void> {
    repoState(this.#repo).write<Left>(this.#name, {
      digest: await this.#digest(),
      runs: receipts.map(({ log }) => log),
    });
  }

  async #digest(): Promise<string | undefined> {
    const { root } = this.#place;
    const paths = await untrackedFiles(this.#place, DEPENDENCY_FOLDERS, this.#index);
    if (paths.length > MOST_FILES) return undefined;
    return fingerprint([
      root,
      paths.map((path) => [path, lstatSync(join(root, path), { throwIfNoEntry: false })?.ctimeMs]),
    ]);
  }
}
