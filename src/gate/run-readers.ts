import { coalesced } from '../base/coalesced.ts';
import { listSome } from '../base/text.ts';
import type { Change } from '../git/change.ts';
import { isRegularFile } from '../git/diff.ts';
import { editedFiles, viewDisk, writtenSince } from '../git/disk.ts';
import type { GitPlace } from '../git/run.ts';
import { BuildOutput } from './build-output.ts';
import { execute, failedAfterAll } from './execute.ts';
import { type PlannedCommand, withNeeds } from './plan.ts';
import type { Receipt } from './receipts.ts';
import { reusedResult, type Session } from './session.ts';

/** Where commands run, and how to tell what changed there under them. */
interface Venue {
  place: GitPlace;
  index: string | undefined;
  isScratch: boolean;
  changedPaths(): Promise<string[]>;
}

async function inScratch(session: Session, change: Change): Promise<Venue> {
  const scratch = await session.scratch();
  const { fresh, isVerifying } = session.request;
  await scratch.checkOut(change.tree, change.tip, { keepsOutput: !(fresh || isVerifying) });
  const { place } = scratch.mirror;
  return { place, index: undefined, isScratch: true, changedPaths: coalesced(() => editedFiles(place)) };
}

/** A command whose inputs were edited in the worktree while it ran gets no result. */
async function runOne(session: Session, command: PlannedCommand, change: Change, venue: Venue): Promise<void> {
  session.progress.start(command.name);
  const execution = await execute(session.project.repo, command, change, venue.place.root);
  const changed = listSome([...new Set(await venue.changedPaths())].filter(command.dependsOn));
  if (changed && !venue.isScratch) {
    session.progress.finish(command.name, [`  ${changed} changed while ${command.name} ran; it runs again on a copy`]);
  } else if (changed && execution.status === 'passed') {
    const reason = `saw ${changed} rewritten while it ran; a check that rewrites files needs "fix": true`;
    session.record(command, failedAfterAll(execution, reason));
  } else {
    session.record(command, execution);
  }
}

/** Runs the commands in parallel, each after its needs. */
async function runAll(
  session: Session,
  due: PlannedCommand[],
  passes: Map<PlannedCommand, Receipt>,
  change: Change,
  venue: Venue,
) {
  const { project, request, results } = session;
  const readers = withNeeds(due).filter(({ config }) => !config.fix);
  const hasNeeds = Object.values(project.config.checks ?? {}).some(({ needs }) => needs?.length);
  const output = hasNeeds && !request.isVerifying ? new BuildOutput(project.repo, venue.place, venue.index) : undefined;
  const isIntact = readers.some((command) => passes.has(command)) ? await output?.intact() : undefined;

  const runs = new Map<PlannedCommand, Promise<void>>();
  const runInTurn = async (command: PlannedCommand) => {
    await Promise.all(command.needs.map((need) => runs.get(need)));
    const pass = passes.get(command);
    if (pass && isIntact?.(pass)) return session.settle(reusedResult(pass));
    results.delete(command.name);
    if (command.needs.every((need) => results.has(need.name)) && !session.skips(command)) {
      await runOne(session, command, change, venue);
    }
  };
  for (const command of readers) runs.set(command, runInTurn(command));
  // No command may still be running when the error of another ends the run.
  await Promise.allSettled(runs.values());
  await Promise.all(runs.values());
  await output?.remember(readers.flatMap(({ name }) => results.get(name)?.receipt ?? []));
}

/**
 * Runs the commands that only read: in the worktree where it holds the same inputs as the change's tree, else in the
 * scratch checkout. `indexTree` is the tree that the session's index is known to hold.
 */
export async function runReaders(
  session: Session,
  readers: readonly PlannedCommand[],
  change: Change,
  indexTree?: string,
) {
  const { repo } = session.project;
  const passes = await session.passes(readers, change.tree);
  const due = () => readers.filter((command) => !passes.has(command) && !session.results.has(command.name));
  const involved = withNeeds(due());
  for (const [command, pass] of passes) if (!involved.includes(command)) session.settle(reusedResult(pass));

  if (due().length > 0 && !session.request.inScratch) {
    const view = await viewDisk(repo, change.tree, session.index, indexTree);
    if (!due().some((command) => view.differing.some(command.dependsOn))) {
      const recent = change.files.filter(isRegularFile).map((file) => file.path);
      const changedPaths = coalesced(() => writtenSince(view, recent));
      await runAll(session, due(), passes, change, {
        place: repo,
        index: session.index,
        isScratch: false,
        changedPaths,
      });
    }
  }
  if (due().length === 0) return;
  await runAll(session, due(), passes, change, await inScratch(session, change));
  await (await session.scratch()).noteOutput();
}
