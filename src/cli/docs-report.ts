import { plural } from '../base/text.ts';
import type { DocsReport } from '../docs/docs.ts';
import { describeFinding } from '../rules/finding.ts';
import { indent, type Line, toned } from '../terminal/output.ts';

export function listUnder(heading: string, items: readonly string[]): Line[] {
  return items.length > 0 ? [heading, ...indent(items)] : [];
}

export function lintLines({ ok, docs, findings, notes }: DocsReport): Line[] {
  const verdict = ok ? toned('green', 'No findings') : toned('red', plural(findings.length, 'finding'));
  return [
    ...notes,
    [verdict, ` in ${plural(docs, 'doc')}`],
    ...indent(findings.map((finding) => `[${finding.rule}] ${describeFinding(finding)}`)),
  ];
}
