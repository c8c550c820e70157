import { OVERRIDE_COMMAND, type Refusal } from '../approval/refusal.ts';
import { fingerprint } from '../base/hash.ts';
import type { Next } from '../base/next.ts';
import { plural, shellQuote } from '../base/text.ts';
import { describeFinding, type Finding } from '../rules/finding.ts';
import { NOT_FOUND_EXIT, WOULD_REWRITE } from './execute.ts';
import type { CheckResult } from './gate.ts';

const SHOWN_FINDINGS = 20;
const ON_A_COPY = [
  'It ran on a copy of the content being judged, since the files on disk differ from that.',
  'If it needs an ignored file, name that under "scratch": { "copy": [...] } in kernel.json.',
];

export function findingLines(findings: readonly Finding[]): string[] {
  const rest = findings.length - SHOWN_FINDINGS;
  return [...findings.slice(0, SHOWN_FINDINGS).map(describeFinding), ...(rest > 0 ? [`and ${rest} more`] : [])];
}

function commandRefusal(
  { name, status, reason, receipt, output = [], failedOnCopy }: CheckResult,
  tree: string,
  retry: Next,
): Refusal {
  const refusal = { name, subjects: [tree], details: [], next: 'kernel ship run' as const };
  if (status === 'missing') return { ...refusal, title: `${name} is missing: it has not run on this content` };
  if (status === 'stale') return { ...refusal, title: `${name} is stale: it passed on other content` };
  let mend = receipt?.exitCode === NOT_FOUND_EXIT ? 'install it (see: kernel doctor)' : 'mend it';
  if (reason?.startsWith(WOULD_REWRITE)) mend = `kernel ship run ${shellQuote(name)}, commit what it fixes`;
  const details = [...output, ...(failedOnCopy ? ON_A_COPY : []), ...(receipt ? [`Full log: ${receipt.log}`] : [])];
  return { ...refusal, title: `${name} ${reason}`, details, next: `${mend}, then: ${retry}` };
}

function builtInRefusals({ name, status, findings = [] }: CheckResult, tree: string, retry: Next): Refusal[] {
  const mendable = findings.filter((finding) => !finding.needsPerson);
  const names = new Set(findings.flatMap((finding) => finding.needsPerson?.refusal ?? []));
  const refusals = [...names].map((refusal): Refusal => {
    const own = findings.filter((finding) => finding.needsPerson?.refusal === refusal);
    return {
      name: refusal,
      subjects: own.map((finding) => finding.needsPerson?.subject ?? ''),
      title: `Only a person can let this through (${refusal})`,
      details: findingLines(own),
      next: `ask a person to run: ${OVERRIDE_COMMAND}`,
      isLasting: true,
    };
  });
  if (mendable.length === 0) return refusals;
  const title = status === 'failed' ? `${name} found ${plural(mendable.length, 'problem')}` : `${name} is ${status}`;
  const next: Next = mendable.find((finding) => finding.next)?.next ?? `mend it, then: ${retry}`;
  // A grant covers what the person was asked about, and nothing that a later run finds besides.
  const subjects = [tree, ...mendable.map((finding) => fingerprint(describeFinding(finding)))];
  return [{ name, subjects, title, details: findingLines(mendable), next }, ...refusals];
}

/**
 * The reasons not to let a tree through; none where every check passed. `retry` is the command that was refused.
 * Reviews and approvals come last, since mending anything else can void them.
 */
export function refusalsOf(results: readonly CheckResult[], tree: string, retry: Next): Refusal[] {
  return results
    .filter((result) => result.status !== 'passed')
    .sort((one, other) => Number(one.kind === 'statement') - Number(other.kind === 'statement'))
    .flatMap((result) =>
      result.kind === 'command' ? commandRefusal(result, tree, retry) : builtInRefusals(result, tree, retry),
    );
}
