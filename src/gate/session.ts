import type { Project } from '../project/project.ts';
import { formatDuration, type Line, toned } from '../terminal/output.ts';
import { Progress } from '../terminal/progress.ts';
import type { Execution } from './execute.ts';
import type { CheckResult } from './gate.ts';
import type { PlannedCommand, PlanRequest } from './plan.ts';
import { type Receipt, Receipts } from './receipts.ts';
import type { Scratch } from './scratch.ts';

export interface RunRequest extends PlanRequest {
  /** Runs every command, whatever passed before. */
  fresh?: boolean | undefined;
  /** Neither reads nor writes receipts, and lets no local grant count. */
  isVerifying?: boolean;
  /** Keeps every command out of the user's files. */
  inScratch?: boolean;
}

export function resultLine({ name, status, reused, receipt }: CheckResult): Line {
  const tone = status === 'passed' ? 'green' : status === 'failed' ? 'red' : 'yellow';
  const note = reused ? 'reused' : receipt && formatDuration(receipt.durationMs);
  return ['  ', toned(tone, status.padEnd(8)), name, ...(note ? [toned('dim', ` (${note})`)] : [])];
}

export function reusedResult(receipt: Receipt): CheckResult {
  return { name: receipt.check, kind: 'command', status: 'passed', reused: true, receipt };
}

/** One command may pass the gate several times, as finish does, and names each pass once. */
const shownPasses = new Set<string>();

/** What the fixers and the readers of one run share: results, receipts, progress, and at most one scratch checkout. */
export class Session {
  readonly project: Project;
  readonly request: RunRequest;
  readonly index: string | undefined;
  readonly progress = new Progress();
  readonly results = new Map<string, CheckResult>();
  readonly #receipts: Receipts;
  #scratch: Scratch | undefined;

  constructor(project: Project, request: RunRequest, index: string | undefined) {
    this.project = project;
    this.request = request;
    this.index = index;
    this.#receipts = new Receipts(project.repo);
  }

  /** The earlier passes that hold for this tree. */
  async passes(commands: readonly PlannedCommand[], tree: string): Promise<Map<PlannedCommand, Receipt>> {
    if (this.request.fresh || this.request.isVerifying) return new Map();
    const holding = await this.#receipts.holdingFor(
      commands.filter(({ config }) => config.cache !== false),
      tree,
    );
    return new Map([...holding].filter(([, receipt]) => receipt.passed));
  }

  settle(result: CheckResult): void {
    this.results.set(result.name, result);
    const key = `${this.project.repo.root}\0${result.name}`;
    this.progress.finish(result.name, result.reused && shownPasses.has(key) ? [] : [resultLine(result)]);
    if (result.status === 'passed') shownPasses.add(key);
  }

  record(command: PlannedCommand, execution: Execution): void {
    if (!this.request.isVerifying) this.#receipts.record(command, execution.receipt);
    this.settle(execution);
  }

  /** Settles a command as skipped where one of its needs did not pass, and says whether it did. */
  skips({ name, needs }: PlannedCommand): boolean {
    const unmet = needs.find((need) => this.results.get(need.name)?.status !== 'passed');
    if (unmet)
      this.settle({ name, kind: 'command', status: 'skipped', reason: `did not run, because it needs ${unmet.name}` });
    return unmet !== undefined;
  }

  async scratch(): Promise<Scratch> {
    const { Scratch } = await import('./scratch.ts');
    this.#scratch ??= new Scratch(this.project, this.index);
    return this.#scratch;
  }

  close(): void {
    this.progress.stop();
    this.#scratch?.release();
  }
}
