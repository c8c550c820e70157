import { listSome } from '../base/text.ts';
import { type Change, describeChange } from '../git/change.ts';
import { diffTrees, isRegularFile } from '../git/diff.ts';
import { type Execution, execute, failedAfterAll, WOULD_REWRITE } from './execute.ts';
import { type PlannedCommand, takesFiles } from './plan.ts';
import { reusedResult, type Session } from './session.ts';

const MOST_RUNS_EACH = 3;

interface Fixing {
  execution: Execution;
  rewritten: string[];
}

/** Runs one fixer on a copy. Of what it leaves there, only the change's own files are taken. */
async function runFixer(session: Session, fixer: PlannedCommand, change: Change, mayFix: boolean): Promise<Fixing> {
  const { repo } = session.project;
  const scratch = await session.scratch();
  const paths = change.files.filter(isRegularFile).map((file) => file.path);
  await scratch.checkOut(change.tree, change.tip);
  const looksStaged = change.bases.length === 1 && change.bases[0] === (change.tip ?? repo.emptyTree);
  if (!takesFiles(fixer.config) && !looksStaged && paths.length > 0) {
    await scratch.mirror.showAsStaged(change.tree, change.bases[0], paths);
  }

  const execution = await execute(repo, fixer, change, scratch.root);
  if (execution.status !== 'passed') return { execution, rewritten: [] };
  const tree = await scratch.mirror.captureFiles(change.tree, paths);
  const fixes = await diffTrees(repo, change.tree, tree);
  const rewritten = fixes.map((file) => file.path);
  const removed = fixes.filter((file) => !isRegularFile(file)).map((file) => file.path);
  const fail = (reason: string) => ({ execution: failedAfterAll(execution, reason), rewritten: [] });
  if (removed.length > 0) return fail(`removed ${listSome(removed)}; a fixer may only rewrite files`);
  if (rewritten.length > 0 && !mayFix) return fail(`${WOULD_REWRITE} ${listSome(rewritten)}`);
  return { execution: { ...execution, receipt: { ...execution.receipt, tree } }, rewritten };
}

/**
 * Runs the fixers one after another until each has passed the same tree, and returns the change with that tree.
 * Without `mayFix`, as for a commit that exists already, a fixer that would rewrite a file fails.
 */
export async function runFixers(
  session: Session,
  fixers: readonly PlannedCommand[],
  original: Change,
  mayFix: boolean,
) {
  const { results, project } = session;
  let change = original;
  for (const pass of (await session.passes(fixers, change.tree)).values()) session.settle(reusedResult(pass));
  const ran: PlannedCommand[] = [];
  const next = () => fixers.find(({ name }) => !results.has(name));

  for (let fixer = next(); fixer; fixer = next()) {
    if (session.skips(fixer)) continue;
    if (ran.filter((one) => one === fixer).length === MOST_RUNS_EACH) {
      session.settle({
        name: fixer.name,
        kind: 'command',
        status: 'failed',
        reason: 'and another fixer keep undoing each other',
      });
      continue;
    }
    ran.push(fixer);
    session.progress.start(fixer.name);
    const { execution, rewritten } = await runFixer(session, fixer, change, mayFix);
    for (const other of fixers) if (rewritten.some(other.dependsOn)) results.delete(other.name);
    session.record(fixer, execution);
    if (rewritten.length > 0) change = await describeChange(project.repo, { ...change, tree: execution.receipt.tree });
  }
  return change;
}
