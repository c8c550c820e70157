import { markdownText } from '../base/markdown.ts';
import { formatTime } from '../base/time.ts';
import { shortOid } from '../git/repo.ts';
import { formatDuration } from '../terminal/output.ts';
import type { CheckResult } from './gate.ts';
import type { Seal } from './seal.ts';

/** What a reader of the seal must know beyond each check's result, by heading. Empty sections are left out. */
export function sealSections(seal: Seal): [heading: string, items: string[]][] {
  const because = (reason: string | undefined) => (reason ? `: ${reason}` : '');
  const ofChecks = (kind: 'measurements' | 'statements') =>
    seal.checks.flatMap((check) => check[kind]?.map((text) => `${check.name}: ${text}`) ?? []);
  const sections: [string, string[]][] = [
    ['Measured', ofChecks('measurements')],
    ['Statements (not measured)', ofChecks('statements')],
    [
      'Overrides',
      seal.overrides.map(
        ({ name, action, by, at, reason }) => `${name} at ${action}, by ${by} on ${formatTime(at)}${because(reason)}`,
      ),
    ],
    [
      'Approvals',
      seal.approvals.map(({ kind, by, at, reason }) => `${kind}, by ${by} on ${formatTime(at)}${because(reason)}`),
    ],
    ['Changes to the policy (kernel.json)', seal.edits.policy],
    ['Changes to what the checks run', seal.edits.tooling],
    ['Not looked at', seal.isInterfaceUnseen ? ['The interface changed, and nobody looked at it.'] : []],
  ];
  return sections.filter(([, items]) => items.length > 0);
}

function tableRow({ name, status, receipt }: CheckResult): string {
  const cells = [
    name,
    status === 'passed' ? status : `${status}, overridden`,
    receipt?.command ?? 'built in',
    String(receipt?.exitCode ?? ''),
    receipt ? formatDuration(receipt.durationMs) : '',
    receipt ? shortOid(receipt.tree) : '',
    receipt?.outputHash.slice(0, 12) ?? '',
  ];
  return `| ${cells.map(markdownText).join(' | ')} |`;
}

export function sealMarkdown(seal: Seal): string {
  const branch = seal.branch ? ` of ${markdownText(seal.branch)}` : '';
  return [
    '## Receipt',
    '',
    `Commit ${seal.commit}${branch}, against ${shortOid(seal.base)}. Sealed by ${markdownText(seal.by)} on ${formatTime(seal.at)}.`,
    ...(seal.carriedFrom
      ? [`The seal is that of ${shortOid(seal.carriedFrom)}; the last commit only closes the task.`]
      : []),
    '',
    '| Check | Result | Command | Exit code | Time | Tree | Output SHA-256 |',
    '|---|---|---|---|---|---|---|',
    ...seal.checks.filter(({ kind }) => kind !== 'statement').map(tableRow),
    ...sealSections(seal).flatMap(([heading, items]) => [
      '',
      `### ${heading}`,
      '',
      ...items.map((item) => `- ${markdownText(item)}`),
    ]),
    '',
  ].join('\n');
}
