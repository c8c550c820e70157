import { appendFileSync } from 'node:fs';
import { markdownText } from '../base/markdown.ts';
import { plural } from '../base/text.ts';
import type { Verification, VerifyFinding } from '../gate/verify.ts';
import { describeFinding } from '../rules/finding.ts';
import { say } from '../terminal/output.ts';

// GitHub drops a job summary above 1 MiB.
const SUMMARY_ITEMS = 100;
const SUMMARY_ITEM_LENGTH = 1000;

function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}

function annotation({ check, message, commit, path, line }: VerifyFinding): string {
  const properties = Object.entries({ file: path, line, title: `kernel ${check}` }).filter(
    ([, value]) => value !== undefined,
  );
  const written = properties.map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::error ${written.join(',')}::${escaped(describeFinding({ commit, message }), /[%\r\n]/g)}`;
}

function markdownList(heading: string, items: readonly string[]): string[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, SUMMARY_ITEMS).map((item) => `- ${markdownText(item.slice(0, SUMMARY_ITEM_LENGTH))}`);
  const rest = items.length - shown.length;
  return ['', `### ${heading}`, '', ...shown, ...(rest > 0 ? [`- and ${rest} more in the job's log`] : [])];
}

/** Annotations go to stderr, which the runner reads too, so that stdout can still carry JSON. */
export function reportToGitHub({ ok, findings, forReviewers, commits, checks }: Verification): void {
  say(findings.map(annotation));
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) return;
  const summary = [
    `## kernel verify: ${ok ? 'passed' : plural(findings.length, 'finding')} in ${plural(commits, 'commit')}`,
    ...markdownList(
      'Findings',
      findings.map((finding) => `${finding.check}: ${describeFinding(finding)}`),
    ),
    ...markdownList('For the reviewers', forReviewers),
    ...markdownList(
      'Checks',
      checks.map(({ name, status }) => `${name}: ${status}`),
    ),
  ];
  appendFileSync(file, `${summary.join('\n')}\n`);
}
