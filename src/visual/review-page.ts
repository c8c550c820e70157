import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fingerprint } from '../base/hash.ts';
import { packagePath } from '../base/package.ts';
import { formatTime } from '../base/time.ts';
import type { Gate } from '../gate/gate.ts';
import { gateStatus } from '../gate/status.ts';
import { findingLines } from '../gate/verdict.ts';
import { shortOid } from '../git/repo.ts';
import { formatDuration } from '../terminal/output.ts';
import { APPROVE_COMMAND, approvalOf, errorLines } from './check.ts';
import type { Scene } from './scene.ts';
import { describeDifference, isUnchanged } from './shots.ts';
import { CAPTURE_COMMAND, type Capture, filesOf, readPicture, savePage } from './store.ts';

function template(name: string): string {
  return readFileSync(packagePath('templates', 'visual-review', name), 'utf8').replaceAll('\r\n', '\n');
}

/** Everybody's text travels as JSON, which the page's script shows as text. Its policy lets only that script run. */
function renderPage(data: object): string {
  const script = template('page.js');
  const parts: Record<string, string> = {
    hash: createHash('sha256').update(script).digest('base64'),
    style: `<style>${template('page.css')}</style>`,
    data: `<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`,
    script: `<script type="module">${script}</script>`,
  };
  return template('page.html').replace(
    /<!-- (style|data|script) -->|SCRIPT_HASH/g,
    (_, name = 'hash') => parts[name] ?? '',
  );
}

function verdictOf({ project: { repo } }: Scene, capture: Capture) {
  if (errorLines(capture.pairs).length > 0) {
    return { tone: 'bad', text: 'Has errors', advice: 'Mend them, then run', command: CAPTURE_COMMAND };
  }
  if (isUnchanged(capture.pairs)) return { tone: 'good', text: 'Identical on every route' };
  const approval = approvalOf(repo, capture, repo.branch);
  if (approval) return { tone: 'good', text: `Approved by ${approval.by}` };
  return { tone: 'open', text: 'Waits for approval', advice: 'If it looks right, run', command: APPROVE_COMMAND };
}

/** Writes the self-contained page, and returns its path. */
export async function writeReviewPage(gate: Gate, scene: Scene, capture: Capture): Promise<string> {
  const { repo } = gate.project;
  const { change } = scene.apps[0];
  const { results } = await gateStatus(gate, change);
  const html = renderPage({
    branch: repo.branch ?? 'Detached HEAD',
    base: shortOid(change.bases[0]),
    tree: shortOid(change.tree),
    at: formatTime(capture.at),
    browser: capture.browser,
    verdict: verdictOf(scene, capture),
    pairs: capture.pairs.map((pair) => ({ ...pair, amount: pair.difference && describeDifference(pair.difference) })),
    logs: capture.logs,
    checks: results.map(({ name, status, receipt, reason, findings = [], statements = [], measurements = [] }) => ({
      name,
      status,
      command: receipt?.command,
      time: receipt && formatDuration(receipt.durationMs),
      notes: [
        ...new Set([...findingLines(findings), ...measurements, ...statements, ...(reason ? [`It ${reason}.`] : [])]),
      ],
    })),
    pictures: Object.fromEntries(filesOf(capture).map((file) => [file, readPicture(repo, file).toString('base64')])),
  });
  return savePage(repo, `review-${fingerprint(capture).slice(0, 12)}`, html);
}
