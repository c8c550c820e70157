import type { Next } from '../../base/next.ts';
import { lines as linesOf, shellQuote } from '../../base/text.ts';
import { docsContext } from '../../docs/docs.ts';
import { readOnly, workingChange } from '../../gate/changes.ts';
import { gateStatus } from '../../gate/status.ts';
import { readCommits } from '../../git/history.ts';
import { openRepo, shortOid } from '../../git/repo.ts';
import { openGate } from '../../hooks/open-gate.ts';
import { describeEntry, hasItem, openLedger, readClaims, readItem, readLog } from '../../ledger/ledger.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { indent, type Line, listUnder, toned } from '../../terminal/output.ts';
import * as workspaces from '../../workspace/workspace.ts';
import { defineCommand, repoHere } from '../command.ts';
import { explainedLines, resultJson } from '../gate-report.ts';
import { afterMerge, isBegun, MAKE_THE_CHANGE, nextStep } from '../next-step.ts';
import { workspaceJson, workspaceLines } from '../workspace-report.ts';

const SHOWN = 20;

const section = (heading: string, items: readonly string[]) => listUnder(heading, items, SHOWN);

async function readProgress(workspace: workspaces.Workspace, member: workspaces.Member) {
  const { name, root } = member;
  const gate = await openGate(await openRepo(root));
  const project = readOnly(gate.project);
  const [taken, uncommitted] = await Promise.all([
    workingChange(project),
    workspaces.uncommittedWork(workspace, member),
  ]);
  const { results } = await gateStatus({ ...gate, project }, taken.change);
  const { commits: oids, bases } = taken.change;
  const made = oids.length > 0 ? await readCommits(project.repo, [...oids, ...bases.map((base) => `^${base}`)]) : [];
  const commits = made.map(({ oid, message }) => `${shortOid(oid)} ${message.split('\n', 1)[0]}`);
  const next = isBegun(taken, workspace.task) ? await nextStep(project, taken, results) : undefined;
  return { name, root, commits, uncommitted, results, next, awaitsMerge: next === afterMerge(project) };
}

async function readTask(project: Project, { task: id, holder }: workspaces.Workspace) {
  const ledger = openLedger(project);
  if (!id || !hasItem(ledger, id)) return undefined;
  const task = await readItem(ledger, id, 'task');
  const claim = task.status === 'open' ? (await readClaims(ledger)).get(id) : undefined;
  return {
    isLeft: task.status === 'open' && claim?.holder !== holder,
    title: task.title,
    status: claim?.state === 'finished' ? claim.state : task.status,
    criteria: task.criteria,
    log: (await readLog(task)).entries,
  };
}

/** The branch's latest handoff, without its title. */
async function readHandoff(project: Project) {
  const folder = `${project.docsHome?.prefix}handoffs/`;
  const handoff = (await docsContext(project, undefined)).find(({ title }) => title.startsWith(folder));
  return handoff?.text.replace(/^\s*# .*\s+(?:## .*\s+)?/, '').trim();
}

type Progress = Awaited<ReturnType<typeof readProgress>>;

/** The step of the first repository that has something left to do. `here` is where the command was given. */
async function nextIn(workspace: workspaces.Workspace, all: Progress[], isLeft: boolean, here: string): Promise<Next> {
  const isCommitted = all.every(({ uncommitted }) => uncommitted.length === 0);
  if (isCommitted && (await (await workspaces.loadCleaning()).isWorkspaceMerged(workspace))) {
    return `leave its folder, since it is merged, then: kernel workspace clean ${workspace.name}`;
  }
  const begun = all.filter(({ next }) => next);
  const open = begun.find(({ awaitsMerge }) => !awaitsMerge);
  if (!open && begun[0]?.next) return begun[0].next;
  const root = open?.root ?? workspace.path;
  const step: Next = isLeft ? `kernel claim ${workspace.task}` : (open?.next ?? MAKE_THE_CHANGE);
  return root === here ? step : `cd ${shellQuote(root)}, then: ${step}`;
}

export default defineCommand({
  options: (parser) => parser.positional('name', { type: 'string', describe: 'Default: the workspace of this folder' }),
  async run({ name }) {
    const repo = await repoHere();
    const workspace = workspaces.requireWorkspace(repo, name);
    const members = workspace.members.filter(({ isDocs }, at) => !isDocs || at === 0);
    const progress = await Promise.all(
      members.map((member) => readProgress(workspace, workspaces.requireMember(workspace, repo, member.name))),
    );
    const project = await loadProject(await openRepo(workspace.path));
    const { readPlan, planLines } = await workspaces.loadPlans();
    const plan = readPlan(project, workspace.branch);
    const approval = plan && (await workspaces.loadPlanCheck()).planApproval(project, plan, workspace.branch);
    const [task, handoff] = await Promise.all([readTask(project, workspace), readHandoff(project)]);
    const next = await nextIn(workspace, progress, task?.isLeft === true, repo.root);

    const lines: Line[] = [
      [toned('bold', `Workspace ${workspace.name}`)],
      ...indent(workspaceLines(workspace)),
      ...section(`Task (${task?.status}): ${task?.title}`, task?.criteria ?? []),
      [toned('bold', plan ? `Plan (${approval ? `approved by ${approval.by}` : 'not approved'})` : 'No plan yet')],
      ...indent(plan ? planLines(plan) : []),
      ...section('Handoff', linesOf(handoff ?? '')),
      ...section('Log, newest first', task?.log.map(describeEntry).reverse() ?? []),
      ...progress.flatMap(({ name: where, commits, uncommitted, results }) => {
        const of = progress.length > 1 ? ` in ${where}` : '';
        return [
          ...section(`Commits${of}`, commits),
          ...section(`Not committed${of}`, uncommitted),
          [toned('bold', `Gate${of}`)],
          ...results.flatMap(explainedLines),
        ];
      }),
    ];
    const repos = progress.map(({ name: where, root: path, commits, uncommitted, results }) => ({
      ...{ name: where, path, commits, uncommitted },
      checks: results.map(resultJson),
    }));
    const planJson = plan ? { ...plan, approvedBy: approval?.by ?? null } : null;
    return { json: { ...workspaceJson(workspace), ...task, plan: planJson, handoff, repos }, lines, next };
  },
});
