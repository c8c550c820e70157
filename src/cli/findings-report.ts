import { EXIT } from '../base/failure.ts';
import type { Next } from '../base/next.ts';
import { plural } from '../base/text.ts';
import { describeFinding, type Finding } from '../rules/finding.ts';
import { indent, type Line, toned } from '../terminal/output.ts';

/** A finding as every command gives it to scripts. `check` names what found it. */
type NamedFinding = Finding & { check: string };

export function namedByRule<Rest extends Finding>({ rule, ...rest }: Rest & { rule: string }) {
  return { check: rule, ...rest };
}

/** `among` says what was read, such as "3 docs". */
export function findingsLines(findings: readonly NamedFinding[], among: string): Line[] {
  const verdict =
    findings.length > 0 ? toned('red', plural(findings.length, 'finding')) : toned('green', 'No findings');
  return [[verdict, ` in ${among}`], ...indent(findings.map((one) => `[${one.check}] ${describeFinding(one)}`))];
}

/** The part of a reply that follows from whether there are findings. */
export function findingsOutcome(ok: boolean, mend: Next) {
  return ok ? {} : { next: mend, exitCode: EXIT.findings };
}
