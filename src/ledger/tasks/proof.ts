import { Failure } from '../../base/failure.ts';
import { listSome, plural, shellQuote } from '../../base/text.ts';
import { applyFixes } from '../../gate/apply-fixes.ts';
import { workingChange } from '../../gate/changes.ts';
import type { CheckResult, Gate } from '../../gate/gate.ts';
import { gateEdits } from '../../gate/gate-edits.ts';
import { runGate } from '../../gate/run.ts';
import type { Seal } from '../../gate/seal.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import { resolveRevision } from '../../git/objects.ts';
import { indent } from '../../terminal/output.ts';
import type { Claim } from '../claims/board.ts';
import type { Ledger } from '../place.ts';

export interface Proof {
  checks: CheckResult[];
  /** One line for each fact, as the task's file keeps it. */
  evidence: string[];
}

function describeResult({ name, kind, status, receipt }: CheckResult): string {
  if (!receipt) return `${name} ${status} (${kind})`;
  const { command, exitCode, at, tree, outputHash } = receipt;
  return `${name} ${status}: \`${command}\` exited ${exitCode} at ${at} on tree ${tree}, output sha256 ${outputHash}`;
}

function proofOf(judged: string, checks: CheckResult[], tooling: readonly string[]): Proof {
  const edited = tooling.length > 0 ? [`The change edits what the checks run: ${listSome(tooling, 20)}`] : [];
  return { checks, evidence: [judged, ...checks.map(describeResult), ...edited] };
}

export function sealProof({ commit, tree, checks, overrides, edits }: Seal): Proof {
  const { evidence } = proofOf(`Sealed at commit ${commit}, tree ${tree}`, checks, edits.tooling);
  const lifted = overrides.map(({ name, by, reason }) => `${name} was overridden by ${by}: ${reason}`);
  return { checks, evidence: [...evidence, ...lifted] };
}

/** Runs the named checks, or without any the branch's whole gate, on the working tree. It throws where red. */
export async function runProof(
  ledger: Ledger,
  gate: Gate,
  { task, bases }: Claim,
  only: string[] | undefined,
): Promise<Proof> {
  const { project } = gate;
  const { repo, trunk, docsHome } = project;
  // On the default branch there is no merge base, and all since the claim is the task's work.
  const since = repo.branch === trunk.branch ? bases.find((base) => base.repo === docsHome?.name)?.commit : undefined;
  const taken = await workingChange(project, since && (await resolveRevision(repo, since)));
  const { change, results } = await runGate(gate, taken, { stage: 'seal', only });

  // A review is bound to the final content, which includes this record, so the seal asks for it.
  const checks = results.filter(({ kind, name }) => kind !== 'statement' || only?.includes(name));
  const start = ledger.project.repo.root;
  const isHere = repo.root === start;
  const refusals = refusalsOf(checks, change.tree, isHere ? 'kernel done' : `kernel -C ${shellQuote(start)} done`);
  const [first] = refusals;
  if (first) {
    const details = refusals.flatMap(({ title, details }) => [title, ...indent(details)]);
    if (isHere) throw new Failure('refused', `${task} is not done.`, first.next, details);
    const next = `cd ${shellQuote(repo.root)}, then: ${first.next}` as const;
    throw new Failure('refused', `${task} is not done in ${docsHome?.name}.`, next, details);
  }
  await applyFixes(repo, taken, change.tree);
  const judged = `Judged tree ${change.tree}, ${plural(change.files.length, 'file')} changed since ${change.bases[0]}`;
  return proofOf(judged, checks, (await gateEdits(project, change)).tooling);
}
