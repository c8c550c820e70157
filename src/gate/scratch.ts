import { constants, cpSync, existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import defaults from '../../rules/scratch.json';
import { globTest } from '../base/glob.ts';
import { readText } from '../base/text.ts';
import { ignoredAmong, isTracked, untrackedEntries } from '../git/disk.ts';
import { Mirror } from '../git/mirror.ts';
import type { Project } from '../project/project.ts';
import { remove } from '../store/files.ts';
import { DEPENDENCY_FOLDERS } from './install-state.ts';
import { copyDependencies, dependencyStamp, dropToolCaches, isDependencyFolder } from './scratch-dependencies.ts';
import { ScratchOutput } from './scratch-output.ts';
import { type Lease, leaseScratch } from './scratch-pool.ts';
import { linkSurroundings } from './scratch-surroundings.ts';

const REAL_COPY = { recursive: true, dereference: true, preserveTimestamps: true, mode: constants.COPYFILE_FICLONE };

/** A checkout outside the repository, where any tree can be judged without touching the user's files. */
export class Scratch {
  readonly root: string;
  readonly mirror: Mirror;
  readonly #project: Project;
  readonly #lease: Lease;
  readonly #output: ScratchOutput;
  readonly #index: string | undefined;
  #isFurnished = false;
  #isWhole = true;

  /** `index` tells which of the worktree's folders are not tracked. Call `release` when done. */
  constructor(project: Project, index?: string) {
    this.#project = project;
    this.#index = index;
    this.#lease = leaseScratch(project.repo.root);
    this.#output = new ScratchOutput(project.repo, this.#lease.slot);
    this.root = this.#lease.root;
    this.mirror = new Mirror(project.repo, this.root);
  }

  /** Without `keepsOutput`, nothing that was built here from another tree is left. */
  async checkOut(tree: string, head: string | undefined, { keepsOutput = true } = {}): Promise<void> {
    keepsOutput &&= !(await this.#output.isStaleFor(tree));
    this.#isFurnished &&= keepsOutput;
    const checkOut = async () => {
      const [entries] = await Promise.all([
        this.#isFurnished ? undefined : untrackedEntries(this.#project.repo, this.#index),
        this.mirror.checkOut(tree, head, DEPENDENCY_FOLDERS, keepsOutput),
      ]);
      if (entries) await this.#furnish(entries, keepsOutput);
      this.#isFurnished = true;
    };
    this.#isWhole = false;
    // Whatever a check or a cache cleaner did to this checkout, a new one mends it.
    await checkOut().catch(() => {
      remove(this.root);
      this.#isFurnished = false;
      return checkOut();
    });
    this.#output.noteCheckout(tree, keepsOutput);
    this.#isWhole = true;
  }

  /** Call it once commands have run here. */
  noteOutput(): Promise<void> {
    return this.#output.noteFiles(this.mirror.place);
  }

  release(): void {
    if (this.#isWhole) this.#lease.release();
    else remove(this.#lease.slot);
  }

  /** Brings over what checks need and git does not hold: installed packages, env files, `scratch.copy`. */
  async #furnish(untracked: readonly string[], keepsOutput: boolean): Promise<void> {
    const { repo, config } = this.#project;
    const [real, here] = [(path: string) => join(repo.root, path), (path: string) => join(this.root, path)];
    const stamp = (path: string) => dependencyStamp(real(path)) + dependencyStamp(here(path));
    // The tree under judgement may track a path that the worktree does not.
    const vacate = async (path: string) => {
      if (existsSync(here(path)) && (await isTracked(this.mirror.place, path))) return false;
      remove(here(path));
      return true;
    };

    linkSurroundings(repo.root, this.root);
    const own = config.scratch?.copy ?? [];
    const dependencies = untracked.filter((path) => isDependencyFolder(real(path)));
    // A file that is merely untracked stays out, so that a commit that forgets it fails as it would in CI.
    const copies = await ignoredAmong(repo, [...untracked.filter(globTest([...defaults.copy, ...own])), ...own]);

    const record = join(this.#lease.slot, 'furnished.json');
    const before = new Map<string, string>(JSON.parse(readText(record) ?? '[]'));
    const after = new Map<string, string>();
    for (const path of dependencies.filter((path) => existsSync(real(path)) && existsSync(dirname(here(path))))) {
      if (before.get(path) !== stamp(path) && (await vacate(path))) copyDependencies(repo.root, this.root, path);
      if (!keepsOutput) dropToolCaches(here(path));
      after.set(path, stamp(path));
    }
    for (const path of copies.filter((path) => existsSync(real(path)))) {
      if (after.has(path) || !(await vacate(path))) continue;
      cpSync(real(path), here(path), REAL_COPY);
      after.set(path, 'copied');
    }
    for (const path of before.keys()) if (!after.has(path)) await vacate(path);
    writeFileSync(record, JSON.stringify([...after]));
  }
}
