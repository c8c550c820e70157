import { plural } from '../base/text.ts';
import type { DocsReport } from '../docs/docs.ts';
import type { Line } from '../terminal/output.ts';
import { findingsLines, namedByRule } from './findings-report.ts';

export const MEND_DOCS = 'mend these, then: kernel docs lint';

export function lintJson(report: DocsReport) {
  return { ...report, findings: report.findings.map(namedByRule) };
}

export function lintLines({ docs, findings, notes }: DocsReport): Line[] {
  return [...notes, ...findingsLines(findings.map(namedByRule), plural(docs, 'doc'))];
}
