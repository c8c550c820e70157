import type { Wanted } from './plan.ts';

export const SANDBOX_RULES = '.codex/rules/kernel.rules';
export const SANDBOX_MANIFEST = '.codex/rules/kernel-files.json';

/** What a person is told before agreeing. */
export const SANDBOX_OFFER =
  "Codex's sandbox makes .git read-only, so it asks before every claim, commit and check. " +
  "kernel can let just those commands run outside it, on this machine; the project's checks then run outside it too.";

/** The task cycle's commands that write under .git or reach the remote. None of them takes a command to run. */
const ALLOWED = [
  ['git', ['add', 'commit']],
  ['kernel', ['claim', 'log', 'done', 'release', 'new', 'amend', 'close']],
  ['kernel', 'ship', ['run', 'review', 'seal']],
  ['kernel', 'workspace', ['new', 'plan', 'finish']],
  ['kernel', 'session', 'close'],
];

export function sandboxFiles(): Wanted {
  const rules = ALLOWED.map((pattern) => {
    const words = JSON.stringify(pattern).replaceAll(',', ', ');
    return `prefix_rule(pattern=${words}, decision="allow")\n`;
  });
  const content = `# The task cycle's commands run outside the sandbox. Delete this file to be asked again.\n${rules.join('')}`;
  return { files: new Map([[SANDBOX_RULES, { content }]]), hooks: new Map() };
}
