import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { currentChange, readOnly } from '../../gate/changes.ts';
import { gateStatus } from '../../gate/status.ts';
import type { Repo } from '../../git/repo.ts';
import { isInstalled } from '../../hooks/install/layout.ts';
import { currentClaim, openLedger } from '../../ledger/ledger.ts';
import { refuseUnlinked } from '../../project/docs-link.ts';
import { currentWorkspace, projectWorkspaces } from '../../workspace/workspace.ts';
import { defineCommand, gateHere, repoHere } from '../command.ts';
import { overview } from '../command-line/help.ts';
import { describeTaken } from '../gate-report.ts';
import { nextStep } from '../next-step.ts';
import { readConfigIn } from '../set-up/set-up.ts';

/** A fresh clone of a project with a docs repository gets its hooks from there. */
function setUpStep(repo: Repo): Next {
  refuseUnlinked(repo);
  return readConfigIn(repo.root)?.repos ? 'kernel docs sync' : 'kernel install-hooks';
}

async function standing(repo: Repo): Promise<{ facts: Record<string, string | undefined>; next: Next }> {
  if (!isInstalled(repo)) return { facts: { hooks: 'not installed' }, next: setUpStep(repo) };
  const gate = await gateHere();
  const project = readOnly(gate.project);
  const [taken, held] = await Promise.all([currentChange(project), currentClaim(openLedger(gate.project))]);
  const workspace = currentWorkspace(repo)?.name;
  const others = workspace ? [] : projectWorkspaces(repo).map(({ name }) => name);
  const facts = {
    workspace,
    workspaces: others.join(', ') || undefined,
    task: held && `${held.claim.task} ${held.task?.title ?? ''}`,
  };

  const { results } = await gateStatus({ ...gate, project }, taken.change);
  const open = results.filter(({ status }) => status !== 'passed').map(({ name, status }) => `${name} ${status}`);
  const next = await nextStep(project, taken, results);
  if (taken.change.files.length === 0) return { facts: { ...facts, change: 'none' }, next };
  return { facts: { ...facts, change: describeTaken(taken), gate: open.join(', ') || 'passed' }, next };
}

/** What a bare `kernel` says: where you are, and what comes next. Outside a repository that is the help. */
export default defineCommand({
  options: (parser) => parser.option('version', { type: 'boolean', describe: "Print kernel's version" }),
  async run() {
    const repo = await repoHere().catch((error) => {
      if (!(error instanceof Failure)) throw error;
    });
    if (!repo) return overview();
    const { facts, next } = await standing(repo);
    const all = { folder: repo.root, branch: repo.branch ?? 'none (detached HEAD)', ...facts };
    const rows = Object.entries(all).flatMap(([label, value]) => (value ? `${label.padEnd(11)}${value}` : []));
    return { json: all, lines: [...rows, `${'commands'.padEnd(11)}kernel --help`], next };
  },
});
