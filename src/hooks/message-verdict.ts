import { allowedForGood, enforce, spendGrants } from '../approval/overrides.ts';
import type { Next } from '../base/next.ts';
import { shellQuote } from '../base/text.ts';
import { messageSubject } from '../gate/commit-messages.ts';
import { loadProject } from '../project/project.ts';
import type { Config } from '../project/schema.ts';
import type { Finding } from '../rules/finding.ts';
import { openHookRepo } from './open-gate.ts';

export async function policyInForce(): Promise<Config> {
  return (await loadProject(await openHookRepo(), true)).config;
}

/** Refuses a message with findings, and otherwise spends the overrides that this commit relied on. */
export async function enforceMessage(
  file: string,
  text: string,
  findings: readonly Finding[],
  earlierGrants: readonly string[],
) {
  const repo = await openHookRepo();
  const subject = messageSubject(text);
  const [title, ...details] = findings.map((finding) => finding.message);
  // The next commit overwrites the file, which holds the only copy of what was typed in an editor.
  const mend = process.env.GIT_EDITOR === ':' ? '-m "<the mended message>"' : `--edit --file ${shellQuote(file)}`;
  const next: Next =
    findings.find((finding) => finding.next)?.next ?? `git commit ${mend} <the other options as before>`;
  const isRefused = title !== undefined && !allowedForGood(repo)('message', subject);
  const refusals = isRefused ? [{ name: 'message', subjects: [subject], title, details, next, isLasting: true }] : [];
  spendGrants(repo, [...earlierGrants, ...enforce(repo, 'commit', refusals)]);
}
