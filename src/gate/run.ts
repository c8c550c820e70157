import { Failure } from '../base/failure.ts';
import type { Change } from '../git/change.ts';
import { nextParents } from '../git/repo.ts';
import type { Taken } from './changes.ts';
import type { CheckResult, Gate } from './gate.ts';
import { planChecks } from './plan.ts';
import { runBuiltIns } from './run-built-ins.ts';
import { runReaders } from './run-readers.ts';
import { type RunRequest, Session } from './session.ts';

export interface GateRun {
  /** The change as the fixers left it. Nothing of the user's is touched until `applyFixes`. */
  change: Change;
  classes: string[];
  results: CheckResult[];
}

/** The one pipeline behind every hook and command: plan, fix, then read. */
export async function runGate(gate: Gate, taken: Taken, request: RunRequest): Promise<GateRun> {
  const session = new Session(gate.project, request, taken.index);
  let { change } = taken;
  let plan = planChecks(gate, change, request);
  try {
    const fixers = plan.commands.filter(({ config }) => config.fix);
    if (fixers.length > 0) {
      const { runFixers } = await import('./run-fixers.ts');
      change = await runFixers(session, fixers, change, taken.source !== 'commit');
    }
    if (change !== taken.change) {
      const isEmpty = change.files.length + change.mergedIn.length === 0;
      if (taken.source === 'staged' && isEmpty && nextParents(gate.project.repo).length < 2) {
        const cause = 'The fixers undo all that is staged, so the commit would be empty.';
        throw new Failure('refused', cause, 'git diff --staged', ['Your files and the index are as you left them.']);
      }
      plan = planChecks(gate, change, request);
    }

    const readers = plan.commands.filter(({ config }) => !config.fix);
    const indexTree = taken.source === 'commit' ? undefined : taken.change.tree;
    const work = [
      runBuiltIns(gate.project, plan.builtIns, change, request),
      runReaders(session, readers, change, indexTree),
    ] as const;
    // The scratch checkout is released only once nothing runs in it.
    await Promise.allSettled(work);
    const [builtIns] = await Promise.all(work);
    const commands = [...fixers, ...readers].flatMap(({ name }) => session.results.get(name) ?? []);
    return { change, classes: plan.classes, results: [...builtIns, ...commands] };
  } finally {
    session.close();
  }
}
