import { Failure } from '../../base/failure.ts';
import { shellQuote } from '../../base/text.ts';
import type { Gate } from '../../gate/gate.ts';
import { advanceLocalTrunk } from '../../git/local-trunk.ts';
import type { Task } from '../../ledger/ledger.ts';
import { findAssignment, looseRecord } from '../assignment.ts';
import { readPlan } from '../plan.ts';
import { currentWorkspace } from '../record.ts';
import { requestBody } from './body.ts';
import { demandFastForward, pushSealed, trackPushed } from './deliver.ts';
import { landDocs, prepareDocs } from './docs-repo.ts';
import { type Hooks, inEach, type NamedGate, openRepos, type Part, prepare } from './parts.ts';
import { type Published, publish, requestTitle, viewForge } from './publish.ts';
import { type FinishOptions, finishCommand, refusal } from './ready.ts';
import { awaitMerge, carrySeal, commitRecord, proveAssignment } from './task.ts';

export interface FinishedRepo extends Published {
  name: string;
  branch: string;
  base: string;
  commit: string;
}

export interface Finished {
  repos: FinishedRepo[];
  /** The task that is done with this branch. */
  task: string | undefined;
  notes: string[];
}

function mergedRequest({ view, seal }: Part) {
  return view?.requests.find(({ state, head }) => state === 'merged' && head === seal.commit);
}

const isPending = (part: Part) => part.commits.length > 0 && !mergedRequest(part);

const isProposed = ({ branch, gate }: Part, { merge }: FinishOptions) => !merge && branch !== gate.project.trunk.branch;

async function merge(part: Part): Promise<Published> {
  if (part.hasRemote) await pushSealed(part, true);
  const notes = await advanceLocalTrunk(part.gate.project, part.seal.commit);
  const [cause, ...details] = notes;
  if (cause && !part.hasRemote) throw refusal(cause, `mend that, then: ${finishCommand({ merge: true })}`, details);
  return { outcome: 'merged', notes };
}

async function propose(part: Part, pending: readonly Part[], task: Task | undefined): Promise<Published> {
  const { gate, branch, seal, view } = part;
  const siblings = pending.filter((other) => other !== part).map(({ name }) => name);
  const body = requestBody({ task, plan: readPlan(gate.project), seal, siblings });
  await pushSealed(part, false);
  await trackPushed(part);
  if (!view) return { outcome: 'pushed', notes: [] };
  return publish(view, { branch, base: gate.project.trunk.branch, title: requestTitle(part), body });
}

/** Refuses all that the remotes would, since no push can be taken back. Returns the parts that are still to go. */
async function consultRemotes(here: Gate, parts: Part[], options: FinishOptions): Promise<Part[]> {
  await inEach(here, parts.filter(isPending), async (part) => {
    if (options.merge) await demandFastForward(part);
    else if (isProposed(part, options)) part.view = await viewForge(part);
  });
  const pending = parts.filter(isPending);
  const later = pending.slice(1).filter(({ hasRemote }) => hasRemote);
  // The first push is its own trial. A trial through the hook would spend a grant.
  await inEach(here, later, (part) =>
    pushSealed(part, options.merge, ['--dry-run', ...(part.reliesOnGrants ? ['--no-verify'] : [])]),
  );
  return pending;
}

/** No push can be taken back, so a failure after the first one says how far finish got. */
function progressLines(done: readonly FinishedRepo[], left: readonly NamedGate[]): string[] {
  return [
    ...done.map(({ name, outcome, url }) => `${name} is through: ${outcome}${url ? `, ${url}` : ''}`),
    `Still to go: ${left.map(({ name }) => name).join(', ')}. The next finish goes on from there.`,
  ];
}

/** Takes the current branch, in each repository of its workspace, to a request or onto the default branch. */
export async function finish(here: Gate, options: FinishOptions, hooks: Hooks): Promise<Finished> {
  const { code, docs } = await openRepos(here, hooks);
  const assignment = await findAssignment((code[0]?.gate ?? here).project);
  const record = await looseRecord(assignment);
  const holdsRecord = ({ gate }: NamedGate) => gate.project.repo.root === assignment?.ledger.home.repo.root;
  const prepareAll = async (repos: NamedGate[]) =>
    (await inEach(here, repos, (one) => prepare(one, holdsRecord(one) ? record : [], options, hooks))).flat();

  const isWorkspace = currentWorkspace(here.project.repo) !== undefined;
  const inCode = await prepareAll(code);
  // Work on the docs alone is finished as any other branch is.
  const parts = inCode.length === 0 && docs && isWorkspace ? await prepareAll([docs]) : inCode;
  if (parts.length === 0) throw refusal(`There is no commit that ${here.project.trunk.branch} lacks.`, 'git commit');
  const pending = await consultRemotes(here, parts, options);
  const alongside = docs && parts === inCode && (isWorkspace || assignment) ? [docs] : [];
  const docsWork = (await inEach(here, alongside, (one) => prepareDocs(one, record, isWorkspace, hooks))).flat();

  if (assignment && pending.length > 0) {
    const unchanged = code.filter(({ gate }) => !parts.some((part) => part.gate === gate));
    const task = await proveAssignment(assignment, {
      checkouts: [...parts, ...unchanged],
      openGate: hooks.openGate,
    });
    if (docs && parts === inCode && pending.some((part) => isProposed(part, options)))
      await awaitMerge(task, docs, parts);
    const committed = await commitRecord(assignment);
    const holder = pending.find(holdsRecord);
    if (holder && committed.length > 0) holder.seal = await carrySeal(holder, committed, options);
  }

  const repos: FinishedRepo[] = [];
  const notes: string[] = [];
  try {
    await inEach(here, parts, async (part) => {
      const { name, branch, seal, gate } = part;
      const published: Published = pending.includes(part)
        ? await (options.merge ? merge(part) : propose(part, pending, assignment?.task))
        : { outcome: 'already merged', url: mergedRequest(part)?.url, notes: [] };
      repos.push({ name, branch, base: gate.project.trunk.branch, commit: seal.commit, ...published });
    });
    notes.push(...(await inEach(here, docsWork, landDocs)).flat());
  } catch (error) {
    const left = [...parts.slice(repos.length), ...(docsWork.length > 0 ? alongside : [])];
    if (error instanceof Failure && repos.length > 0) error.details.push(...progressLines(repos, left));
    throw error;
  }
  for (const { gate } of docsWork.length === 0 ? alongside : []) {
    notes.push(`The task's record is not pushed, since ${shellQuote(gate.project.repo.root)} has other work too.`);
  }
  const isDone = pending.length > 0 || assignment?.task.status === 'done';
  return { repos, task: isDone ? assignment?.task.id : undefined, notes };
}
