import { join } from 'node:path';
import { isFolder } from '../../base/paths.ts';
import { plural } from '../../base/text.ts';
import type { ContextSection } from '../../docs/docs.ts';
import type { Project } from '../../project/project.ts';
import { type Claim, type Claims, isExpired, readClaims } from '../claims/board.ts';
import { divergence } from '../claims/freeze.ts';
import { callerAmong, describeClaim, heldBy } from '../claims/holding.ts';
import { bindingDecisions } from '../decisions/binding.ts';
import { finishedOn, surveyTrunk } from '../files/elsewhere.ts';
import type { Adr, Problem, Task } from '../files/item.ts';
import { describeEntry, readLog } from '../files/log.ts';
import { readShelf } from '../files/shelf.ts';
import { type Ledger, openLedger } from '../place.ts';
import { holdsHere, overlapAnywhere, reaches } from '../scope.ts';
import { unblockCounter } from '../tasks/blockers.ts';
import { stateFinder } from '../tasks/state.ts';

type Reach = (item: Task | Adr) => boolean;

const SHOWN_TASKS = 10;
const SHOWN_ENTRIES = 5;
const SHOWN_PROBLEMS = 10;

const bullet = (text: string) => `- ${text.replaceAll('\n', '\n  ')}`;
const moreOf = (count: number, noun: string, command: string) =>
  count > 0 ? [`(${plural(count, noun)} left out: ${command})`] : [];

function section(title: string, lines: readonly string[], source: string, isRequired = false): ContextSection[] {
  return lines.length > 0 ? [{ title, text: lines.join('\n'), source, isRequired }] : [];
}

async function claimableSection(
  ledger: Ledger,
  tasks: readonly Task[],
  claims: Claims,
  reachesHere: Reach,
  trunks: string[],
) {
  const [stateOf, unblocks] = [stateFinder(tasks, claims), unblockCounter(tasks)];
  const ready = tasks.filter((task) => stateOf(task) === 'open' && reachesHere(task));
  const ranked = ready
    .filter(({ criteria }) => criteria.length > 0)
    .map(({ id, title }) => ({ id, title, count: unblocks(id) }))
    .sort((one, other) => other.count - one.count);
  const vague = ready.length - ranked.length;

  // A branch that is behind still has, as open, what the default branch has finished.
  const shown: typeof ranked = [];
  for (let size = SHOWN_TASKS; shown.length < SHOWN_TASKS && ranked.length > 0; size *= 4) {
    const batch = ranked.splice(0, size);
    const ids = batch.map(({ id }) => id);
    const finished = new Set((await finishedOn(ledger, trunks, ids)).map(({ id }) => id));
    shown.push(...batch.filter(({ id }) => !finished.has(id)));
  }
  const rest = ranked.length + shown.splice(SHOWN_TASKS).length;
  const source = 'kernel find --status open';
  const lines = [
    ...shown.map(({ id, title, count }) => bullet(`${id} ${title}${count > 0 ? ` (unblocks ${count})` : ''}`)),
    ...moreOf(rest, 'more task', source),
    ...moreOf(vague, 'task', 'they have no criteria yet; see kernel review'),
  ];
  return section('Claimable tasks (kernel claim ID)', lines, source);
}

function claimSection(ledger: Ledger, claim: Claim, task: Task | undefined): ContextSection[] {
  const lines = [
    `It is ${describeClaim(claim)}.`,
    isExpired(claim) && 'Anybody may take it now; `kernel log "text"` renews the claim.',
    ...(task
      ? [
          divergence(ledger, task, claim),
          `Scope: ${task.scope.join(', ')}`,
          `\`kernel done\` runs: ${task.verify.join(', ') || "the branch's gate"}`,
          'Frozen criteria:',
          ...task.criteria.map(bullet),
        ]
      : ['Its file is damaged or is not on this branch.']),
  ].filter((line) => typeof line === 'string');
  return section(`Your task: ${claim.task} ${task?.title ?? ''}`, lines, `kernel show ${claim.task}`, true);
}

async function progressSections(task: Task): Promise<ContextSection[]> {
  const { entries, problems } = await readLog(task);
  const source = `kernel show ${task.id} --log`;
  const latest = entries.slice(-SHOWN_ENTRIES).map((entry) => bullet(describeEntry(entry)));
  const lines = [...latest.toReversed(), ...moreOf(entries.length - latest.length, 'earlier note', source)];
  return [
    ...lines.flatMap((line) => section('Its log, latest first', [line], source)),
    ...section('Its background', task.body.trim() ? [task.body] : [], `kernel show ${task.id}`),
    ...problemSection(problems),
  ];
}

function describeDecision({ id, title, constraint, scope, enforcedBy }: Adr): string {
  const enforced = enforcedBy.length > 0 ? `; enforced by ${enforcedBy.join(', ')}` : '';
  return bullet(`${id} ${title} (${scope.join(', ')}${enforced})\n${constraint}`);
}

function problemSection(problems: readonly Problem[]): ContextSection[] {
  const shown = problems.slice(0, SHOWN_PROBLEMS).map(({ path, message }) => bullet(`${path}: ${message}`));
  const lines = [...shown, ...moreOf(problems.length - shown.length, 'more fault', 'kernel check')];
  return section('Faulty task and decision files', lines, 'kernel check', true);
}

/**
 * What somebody needs before they touch a path from the repository's root: the decisions that bind it, and their task
 * or one to take. Constraints and criteria are given whatever the budget.
 */
export async function ledgerContext(project: Project, path: string | undefined): Promise<ContextSection[]> {
  const ledger = openLedger(project);
  const target = { path: path ?? '', isFolder: isFolder(join(project.repo.root, path ?? '')) };
  // git answers while the files are read.
  const [claims, trunk, adrs, tasks] = await Promise.all([
    readClaims(ledger),
    surveyTrunk(ledger),
    readShelf(ledger, 'adr'),
    readShelf(ledger, 'task'),
  ]);
  const binding = await bindingDecisions(ledger, trunk.decisions, adrs.items);
  const claim = heldBy(claims, callerAmong(ledger, claims));
  const task = claim && tasks.items.find(({ id }) => id === claim.task);
  const reachesHere: Reach = ({ scope }) => holdsHere(ledger.home, scope, (globs) => reaches(globs, target));
  const bears = (adr: Adr) =>
    (task && overlapAnywhere(ledger.home, adr.scope, task.scope)) ||
    ((path !== undefined || !task) && reachesHere(adr));
  return [
    ...(claim ? claimSection(ledger, claim, task) : []),
    ...section('Binding decisions', binding.filter(bears).map(describeDecision), 'kernel find --type adr', true),
    ...(task ? await progressSections(task) : []),
    ...(claim ? [] : await claimableSection(ledger, tasks.items, claims, reachesHere, trunk.differing)),
    ...problemSection([...adrs.problems, ...tasks.problems]),
  ];
}
