import { asFailure } from '../base/failure.ts';
import { currentChange, readOnly } from '../gate/changes.ts';
import { gateStatus } from '../gate/status.ts';
import { openRepo } from '../git/repo.ts';
import { BUILT_INS } from '../hooks/built-in-checks.ts';
import { decisionRequirements } from '../hooks/decision-requirements.ts';
import { currentClaim, openLedger } from '../ledger/ledger.ts';
import { refuseUnlinked } from '../project/docs-link.ts';
import { loadProject } from '../project/project.ts';
import { composeContext } from './compose-context.ts';

/** What `kernel context` prints. Where that fails, the agent is told why, so that it can mend it. */
export async function contextFor(cwd: string): Promise<string | undefined> {
  try {
    const project = await loadProject(await openRepo(cwd));
    if (!project.docsHome) refuseUnlinked(project.repo);
    // With the user's own hooks, the guard also runs in repositories that do not use kernel.
    if (!project.docsHome && !project.installation) return undefined;
    const { text } = await composeContext(project);
    return [project.notice, text.trim()].filter(Boolean).join('\n\n') || undefined;
  } catch (error) {
    const { message, details, next } = asFailure(error);
    return [`kernel context failed: ${message}`, ...details, `Next: ${next}`].join('\n');
  }
}

/** The task that the agent holds, where a check of its work is red or has not run. No check is started. */
export async function unfinishedTask(cwd: string) {
  const project = readOnly(await loadProject(await openRepo(cwd)));
  const held = await currentClaim(openLedger(project));
  if (!held) return undefined;
  const id = held.claim.task;
  const taken = await currentChange(project);
  const gate = { project, builtIns: BUILT_INS, requirements: await decisionRequirements(project) };
  const { results } = await gateStatus(gate, taken.change);
  const isLeftOut = (name: string) => project.config.checks?.[name] && !results.some((result) => result.name === name);
  const only = held.task?.verify.filter(isLeftOut) ?? [];
  if (only.length > 0) results.push(...(await gateStatus(gate, taken.change, { stage: 'seal', only })).results);
  const open = results.flatMap(({ name, status }) => (status === 'passed' ? [] : `${name}: ${status}`));
  if (open.length === 0) return undefined;
  const reminder = [
    `You hold the task ${id}, and its gate is not green (${open.join(', ')}).`,
    'Next: kernel ship run, mend what is red, then: kernel done',
    'If you must stop here, say that the work is unverified, and note where it stands with: kernel log "<text>"',
  ];
  return { id, reminder: reminder.join('\n') };
}
