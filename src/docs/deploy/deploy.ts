import { join } from 'node:path';
import { enforce, spendGrants } from '../../approval/overrides.ts';
import { signature } from '../../approval/person.ts';
import { Failure } from '../../base/failure.ts';
import type { Next } from '../../base/next.ts';
import { runShell } from '../../base/shell.ts';
import { suggestion } from '../../base/suggest.ts';
import { listSome, shellQuote } from '../../base/text.ts';
import { changeSince } from '../../gate/changes.ts';
import { checkEnvironment } from '../../gate/check-environment.ts';
import type { Gate } from '../../gate/gate.ts';
import { runGate } from '../../gate/run.ts';
import { refusalsOf } from '../../gate/verdict.ts';
import { uncommittedPaths } from '../../git/disk.ts';
import { isAncestor } from '../../git/history.ts';
import { resolveRevision } from '../../git/objects.ts';
import { fetchBranch } from '../../git/porcelain.ts';
import { fetchedRef, hasRemote } from '../../git/remotes.ts';
import { openRepo } from '../../git/repo.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { withLock } from '../../store/lock.ts';
import { type Deployment, recordDeployment } from './deployments.ts';

const STDERR = 2;

const refused = (cause: string, next: Next) => new Failure('refused', 'deploy refused', next, [cause]);

function chooseTarget({ config }: Project, asked: string | undefined) {
  const targets = new Map(Object.entries(config.deploy ?? {}));
  const names = [...targets.keys()];
  const name = asked ?? (names.length === 1 ? names[0] : undefined);
  const target = targets.get(name ?? '');
  if (name && target) return { name, ...target };
  if (names.length === 0) {
    const next =
      'add "deploy": { "production": { "run": "<command>" } } to kernel.json, then ask a person to run: kernel approve policy';
    throw new Failure('usage', 'The policy in force declares no deployment.', next);
  }
  const cause = asked
    ? `There is no target "${asked}".${suggestion(asked, names)}`
    : `Name one of: ${names.join(', ')}.`;
  throw new Failure('usage', cause, 'kernel deploy <target>');
}

/** Returns the commit. A detached HEAD may be an earlier commit of the default branch, which is how to roll back. */
async function requireClean({ repo: opened, trunk }: Project): Promise<string> {
  const [repo, dirty] = await Promise.all([openRepo(opened.root), uncommittedPaths(opened)]);
  if (!repo.head) throw refused('There is no commit to deploy.', 'git commit');
  if (repo.head !== opened.head) throw refused('HEAD moved while the checks ran.', 'kernel deploy');
  if (repo.branch !== undefined && repo.branch !== trunk.branch) {
    throw refused(
      `Only ${trunk.branch} is deployed, and this is ${repo.branch}.`,
      `git switch ${shellQuote(trunk.branch)}`,
    );
  }
  if (dirty.length > 0) throw refused(`The working tree is dirty: ${listSome(dirty, 5)}.`, 'git status');
  return repo.head;
}

async function requireMerged(project: Project, commit: string): Promise<void> {
  const { repo, trunk } = project;
  const isShared = await hasRemote(repo, trunk.remote);
  const branch = `refs/heads/${trunk.branch}`;
  const fetched = isShared ? await fetchBranch(repo, trunk) : undefined;
  if (fetched && !fetched.ok && fetched.outcome !== 'missing') {
    const cause = `${trunk.remote} did not answer, so it is not known what is pushed.`;
    throw new Failure('environment', cause, `git fetch ${shellQuote(trunk.remote)}`, fetched.messages);
  }
  const tip =
    fetched?.outcome === 'missing' ? undefined : await resolveRevision(repo, isShared ? fetchedRef(trunk) : branch);
  const name = isShared ? `${trunk.remote}/${trunk.branch}` : trunk.branch;
  if (!tip || !(await isAncestor(repo, commit, tip))) {
    const state = isShared ? 'not pushed to' : 'not on';
    throw refused(`This commit is ${state} ${name}.`, `get it merged into ${name}, then: kernel deploy`);
  }
  if (repo.branch && tip !== commit) throw refused(`${trunk.branch} is behind ${name}.`, 'git pull --ff-only');
}

/** A deployment ships the whole tree, so every check has to hold for it, whatever its last commit changed. */
async function passGate(gate: Gate, commit: string): Promise<{ checks: string[]; grants: string[] }> {
  const { repo, config, trunk } = gate.project;
  const parent = await resolveRevision(repo, `${commit}^`);
  const { change } = await changeSince(repo, [parent], { tip: commit, branch: trunk.branch });
  const only = [
    ...gate.builtIns.filter(({ stage }) => stage !== 'seal').map(({ name }) => name),
    ...Object.entries(config.checks ?? {}).flatMap(([name, { enabled }]) => (enabled === false ? [] : name)),
  ];
  const { results } = await runGate(gate, { change, source: 'commit' }, { stage: 'seal', only });
  // What needs a person was settled by the merge.
  const refusals = refusalsOf(results, change.tree, 'kernel deploy').filter(({ isLasting }) => !isLasting);
  return { checks: results.map(({ name }) => name), grants: enforce(repo, 'deploy', refusals) };
}

async function runTarget({ repo }: Project, target: ReturnType<typeof chooseTarget>, commit: string) {
  const { KERNEL_CHECK: _isCheck, ...usual } = checkEnvironment(target, repo.root, repo.root);
  const env = { ...usual, KERNEL_DEPLOY_TARGET: target.name, KERNEL_DEPLOY_COMMIT: commit };
  const timeoutMs = target.timeout === undefined ? {} : { timeoutMs: target.timeout * 1000 };
  try {
    const { exitCode, timedOut } = await runShell({
      command: target.run,
      cwd: repo.root,
      env,
      output: STDERR,
      ...timeoutMs,
    });
    return { exitCode, result: timedOut ? 'timed out' : exitCode === 0 ? 'succeeded' : 'failed' } as const;
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'interrupted') throw error;
    return { exitCode: null, result: 'interrupted' } as const;
  }
}

/** With `dryRun`, does all but run the command and record it. */
export async function deploy(opened: Gate, asked: string | undefined, dryRun: boolean) {
  const { repo } = opened.project;
  chooseTarget(opened.project, asked);
  return withLock(join(repo.commonDir, 'kernel-deploy'), async () => {
    const commit = await requireClean(opened.project);
    await requireMerged(opened.project, commit);
    // The fetch may have brought a newer policy.
    const project = await loadProject(repo);
    const target = chooseTarget(project, asked);
    const { checks, grants } = await passGate({ ...opened, project }, commit);
    await requireClean(project);
    const planned = { target: target.name, commit, command: target.run, checks };
    if (dryRun) return { ...planned, result: 'ready' as const };

    spendGrants(repo, grants);
    const signed = await signature(repo);
    const outcome = await runTarget(project, target, commit);
    const deployment: Deployment = {
      ...planned,
      ...signed,
      ...outcome,
      durationMs: Date.now() - Date.parse(signed.at),
    };
    return { ...deployment, isShared: await recordDeployment(project, deployment) };
  });
}
