import type { Refusal } from '../approval/refusal.ts';
import { plural } from '../base/text.ts';
import type { Taken } from '../gate/changes.ts';
import type { CheckResult } from '../gate/gate.ts';
import { resultLine } from '../gate/session.ts';
import { findingLines } from '../gate/verdict.ts';
import { shortOid } from '../git/repo.ts';
import { indent, type Line } from '../terminal/output.ts';

export function describeTaken({ change, source }: Taken): string {
  const files = plural(change.files.length, 'file');
  return source === 'staged' ? `${files} staged` : `${files} changed since ${shortOid(change.bases[0])}`;
}

export function refusalLines(refusals: readonly Refusal[]): Line[] {
  return indent(refusals.flatMap(({ title, details }) => [title, ...indent(details)]));
}

/** A result with what it found, what was said of it, and where its log is. */
export function explainedLines(result: CheckResult): Line[] {
  const { findings = [], statements = [], measurements = [], reason, receipt } = result;
  const notes = [
    ...findingLines(findings),
    ...measurements,
    ...statements,
    ...(reason ? [`It ${reason}. Full log: ${receipt?.log}`] : []),
  ];
  return [resultLine(result), ...indent([...new Set(notes)], ' '.repeat(10))];
}

/** A result for scripts, with the facts of its run beside its name. */
export function resultJson({ receipt, ...result }: CheckResult) {
  if (!receipt) return result;
  const { command, exitCode, durationMs, outputHash, tree, log, at } = receipt;
  return { ...result, command, exitCode, durationMs, outputHash, tree, log, at };
}
