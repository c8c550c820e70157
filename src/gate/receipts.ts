import { basename, join } from 'node:path';
import { fingerprint } from '../base/hash.ts';
import { pathsDiffering } from '../git/diff.ts';
import type { Repo } from '../git/repo.ts';
import { listFolder } from '../store/files.ts';
import { type Records, timeStamp } from '../store/records.ts';
import { repoState } from '../store/state.ts';
import { installState } from './install-state.ts';
import type { PlannedCommand } from './plan.ts';

/** One real run of a command. */
export interface Receipt {
  check: string;
  command: string;
  /** The tree that it saw; for a fixer, the tree that it left. */
  tree: string;
  files: string[] | undefined;
  branch: string | undefined;
  passed: boolean;
  exitCode: number | null;
  reason: string | undefined;
  durationMs: number;
  outputHash: string;
  log: string;
  at: string;
}

const KEPT_PER_CHECK = 200;
/** Beside those of the very same tree, this many of the latest receipts are compared with it. */
const COMPARED = 16;

/** Names are `receipts/<check>/<time>-<definition>-<tree>`, so a listing finds candidates without opening them. */
function parseName(name: string) {
  const [, definition, tree = ''] = name.slice(name.lastIndexOf('/') + 1).split('-');
  return { name, definition, tree };
}

export class Receipts {
  readonly #repo: Repo;
  readonly #state: Records;
  readonly #installStates = new Map<string, string>();

  constructor(repo: Repo) {
    this.#repo = repo;
    this.#state = repoState(repo);
  }

  /** Everything but the tree that could change a result. `on`, `files`, `stage` and `timeout` only say when it runs. */
  definition({ config, needs }: PlannedCommand): string {
    const { run, cwd = '.', fix = false, inputs } = config;
    const machine = [process.platform, process.arch, process.version, this.#installed('.'), this.#installed(cwd)];
    return fingerprint([run, cwd, fix, inputs, machine, needs.map((need) => this.definition(need))]);
  }

  record(command: PlannedCommand, receipt: Receipt): void {
    const group = this.#group(command);
    this.#state.write(`${group}/${timeStamp()}-${this.definition(command)}-${receipt.tree}`, receipt);
    for (const name of this.#state.list(group).slice(0, -KEPT_PER_CHECK)) this.#state.delete(name);
  }

  /** For each command, the latest result that still speaks for `tree`, pass or failure. */
  async holdingFor(commands: readonly PlannedCommand[], tree: string): Promise<Map<PlannedCommand, Receipt>> {
    const candidates = commands.map((command) => {
      const definition = this.definition(command);
      const comparable = this.#latestFirst(command)
        .map(parseName)
        .filter((entry) => entry.definition === definition);
      return { command, entries: comparable.filter((entry, age) => age < COMPARED || entry.tree === tree) };
    });
    const trees = candidates.flatMap(({ entries }) => entries.map((entry) => entry.tree));
    const differences = await pathsDiffering(this.#repo, trees, tree);

    const holding = new Map<PlannedCommand, Receipt>();
    for (const { command, entries } of candidates) {
      for (const entry of entries) {
        if (differences.get(entry.tree)?.some(command.dependsOn) !== false) continue;
        const receipt = this.#state.read<Receipt>(entry.name);
        const covered = new Set(receipt?.files);
        if (!receipt || command.files?.some((path) => !covered.has(path))) continue;
        holding.set(command, receipt);
        break;
      }
    }
    return holding;
  }

  hasPassedOn(command: PlannedCommand, branch: string | undefined): boolean {
    return this.#latestFirst(command).some((name) => {
      const receipt = this.#state.read<Receipt>(name);
      return receipt?.passed && receipt.branch === branch;
    });
  }

  #latestFirst(command: PlannedCommand): string[] {
    return this.#state.list(this.#group(command)).reverse();
  }

  #group(command: PlannedCommand): string {
    return `receipts/${fingerprint(command.name)}`;
  }

  #installed(folder: string): string {
    const state = this.#installStates.get(folder) ?? fingerprint(installState(join(this.#repo.root, folder)));
    this.#installStates.set(folder, state);
    return state;
  }
}

/** The last run of each check on each branch since a time, whatever content it saw. It costs no git call. */
export function latestReceipts(repo: Pick<Repo, 'commonDir'>, since: string): Receipt[] {
  const state = repoState(repo);
  const isRecent = (name: string) => Number.parseInt(basename(name), 10) >= Date.parse(since);
  const receipts = listFolder(join(state.folder, 'receipts'))
    .flatMap((group) => state.list(`receipts/${group}`).filter(isRecent))
    .flatMap((name) => state.read<Receipt>(name) ?? []);
  return [...new Map(receipts.map((receipt) => [`${receipt.check} ${receipt.branch}`, receipt])).values()];
}
