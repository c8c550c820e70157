import { Failure } from '../../base/failure.ts';
import { isCheckout } from '../../base/paths.ts';
import type { Gate } from '../../gate/gate.ts';
import type { Seal } from '../../gate/seal.ts';
import { listWorktrees } from '../../git/worktrees.ts';
import type { CodeRepo } from '../../project/docs-home.ts';
import { reposOf } from '../../project/repo-globs.ts';
import type { Claim } from '../claims/board.ts';
import type { Task } from '../files/item.ts';
import { otherRepos } from '../other-repos.ts';
import type { Ledger } from '../place.ts';
import { type Proof, runProof, sealProof } from './proof.ts';

interface Checkout {
  gate: Gate;
  /** It proves a repository in which no verifier runs, so nothing runs again. */
  seal?: Seal | undefined;
}

export interface Work {
  /** Where the work was done: this worktree, or those of its workspace. */
  checkouts: readonly Checkout[];
  /** For the task's other repositories. */
  openGate(root: string): Promise<Gate>;
}

const nameOf = ({ gate }: Checkout) => gate.project.docsHome?.name;

/** The worktree that has the task's branch, or else the main checkout. */
async function openOther({ project }: Ledger, claim: Claim, repo: CodeRepo, { openGate }: Work): Promise<Checkout> {
  if (isCheckout(repo.path)) {
    const branches = [project.repo.branch, claim.branch].filter((name) => name && name !== project.trunk.branch);
    const worktrees = await listWorktrees({ root: repo.path });
    const twin = worktrees.find(({ branch, isMissing }) => !isMissing && branches.includes(branch));
    const checkout = { gate: await openGate(twin?.path ?? repo.path) };
    if (nameOf(checkout) === repo.name) return checkout;
  }
  const cause = `${claim.task} is also about ${repo.name}, which is not set up at ${repo.path}.`;
  throw new Failure('environment', cause, 'kernel docs sync');
}

function verifiersIn({ gate }: Checkout, { verify }: Task): string[] {
  const { project, builtIns } = gate;
  return verify.filter((name) => project.config.checks?.[name] ?? builtIns.some((check) => check.name === name));
}

/**
 * Judges every repository of a task. Each in its scope runs the verifiers that it defines; any other needs its whole
 * gate green. It throws at the first that is red.
 */
export async function proveTask(ledger: Ledger, task: Task, claim: Claim, work: Work): Promise<Proof> {
  const scope = [...claim.scope, ...task.scope];
  const lacking = otherRepos(ledger, scope).filter(({ name }) => !work.checkouts.map(nameOf).includes(name));
  const opened = await Promise.all(lacking.map((repo) => openOther(ledger, claim, repo, work)));
  const inScope = reposOf(ledger.home, scope);
  const parts = [...work.checkouts, ...opened].map((checkout) => ({
    ...checkout,
    verifiers: inScope.includes(nameOf(checkout)) ? verifiersIn(checkout, task) : [],
  }));
  const unknown = task.verify.find((name) => !parts.some(({ verifiers }) => verifiers.includes(name)));
  if (unknown) {
    const cause = `No repository of ${task.id} has its verifier, the check "${unknown}".`;
    throw new Failure('usage', cause, 'kernel release --reason "<why>"');
  }

  const proof: Proof = { checks: [], evidence: [] };
  for (const part of parts) {
    const { gate, seal, verifiers } = part;
    const name = nameOf(part);
    const only = verifiers.length > 0 ? verifiers : undefined;
    const { checks, evidence } = seal && !only ? sealProof(seal) : await runProof(ledger, gate, claim, only);
    proof.checks.push(...checks);
    proof.evidence.push(...evidence.map((line) => (name ? `${name}: ${line}` : line)));
  }
  const idle = task.verify.find((name) => !proof.checks.some((check) => check.name === name));
  if (!idle) return proof;
  const cause = `${task.id} is not done: its verifier ${idle} did not run, because no changed file selects it.`;
  throw new Failure('refused', cause, 'kernel classify');
}
