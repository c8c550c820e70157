import { Failure } from '../../base/failure.ts';
import { listSome, plural } from '../../base/text.ts';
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
import type { Task } from '../files/item.ts';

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

/** Runs the task's verifiers, or without any the branch's whole gate, on the working tree. It throws where red. */
export async function prove(gate: Gate, task: Task, claim: Claim): Promise<Proof> {
  const { project } = gate;
  const { repo, trunk } = project;
  // On the default branch there is no merge base, and all since the claim is the task's work.
  const base = repo.branch === trunk.branch && claim.base ? await resolveRevision(repo, claim.base) : undefined;
  const taken = await workingChange(project, base);
  const only = task.verify.length > 0 ? task.verify : undefined;
  const { change, results } = await runGate(gate, taken, { stage: 'seal', only });

  // A review is bound to the final content, which includes this record, so the seal asks for it.
  const checks = results.filter(({ kind, name }) => kind !== 'statement' || only?.includes(name));
  const refusals = refusalsOf(checks, change.tree, 'kernel done');
  const [first] = refusals;
  if (first) {
    const details = refusals.flatMap(({ title, details }) => [title, ...indent(details)]);
    throw new Failure('refused', `${task.id} is not done.`, first.next, details);
  }
  const idle = only?.find((name) => !checks.some((check) => check.name === name));
  if (idle) {
    const cause = `${task.id} is not done: its verifier ${idle} did not run, because no changed file selects it.`;
    throw new Failure('refused', cause, 'kernel classify');
  }
  await applyFixes(repo, taken, change.tree);
  const judged = `Judged tree ${change.tree}, ${plural(change.files.length, 'file')} changed since ${change.bases[0]}`;
  return proofOf(judged, checks, (await gateEdits(project, change)).tooling);
}
