import { Failure } from '../../base/failure.ts';
import { version } from '../../base/package.ts';
import { pruneScratches } from '../../gate/scratch-pool.ts';
import type { Repo } from '../../git/repo.ts';
import { git } from '../../git/run.ts';
import { loadProject, type Project } from '../../project/project.ts';
import { examineBrowser } from './browser.ts';
import { examineClients } from './clients.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';
import { examineHooks } from './hooks.ts';
import { examinePrograms } from './programs.ts';
import { examineProtection } from './protection.ts';
import { examineTrunk } from './trunk.ts';
import { examineWorkspaces } from './workspaces.ts';

const PROJECT_EXAMS: ((project: Project) => Promise<Diagnosis[]>)[] = [
  examineTrunk,
  examinePrograms,
  examineProtection,
  examineBrowser,
  examineClients,
  examineWorkspaces,
];

function examineVersion(program: string, found: string, oldest: string): Diagnosis {
  const isRecent = found.localeCompare(oldest, 'en', { numeric: true }) >= 0;
  return isRecent
    ? ok(`${program} ${found}`)
    : problem(`${program} ${found} is too old`, `install ${program} ${oldest} or later, then: kernel doctor`);
}

async function examineProject(repo: Repo): Promise<Diagnosis[]> {
  try {
    const project = await loadProject(repo);
    const config: Diagnosis = project.notice
      ? { status: 'note', message: project.notice }
      : ok('kernel.json is valid and in force');
    return [config, ...(await Promise.all(PROJECT_EXAMS.map((exam) => exam(project)))).flat()];
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'usage') throw error;
    return [problem([error.message, ...error.details].join('\n'), error.next)];
  }
}

async function examine(repo: Repo): Promise<Diagnosis[]> {
  const gitVersion = /\d[\d.]*\d/.exec(await git(repo, ['version']))?.[0] ?? '0';
  const versions = [
    ok(`kernel ${version}`),
    examineVersion('node', process.versions.node, '20.19'),
    examineVersion('git', gitVersion, '2.39'),
  ];
  return [...versions, ...(await examineHooks(repo)), ...(await examineProject(repo))];
}

/** With `fix`, mends what it can and then examines again, so that "fixed" is something it saw. */
export async function doctor(repo: Repo, fix: boolean): Promise<Diagnosis[]> {
  const found = await examine(repo);
  if (!fix) return found;
  pruneScratches();
  const mendable = found.filter((diagnosis) => diagnosis.fix);
  if (mendable.length === 0) return found;
  for (const diagnosis of mendable) await diagnosis.fix?.();
  const after = await examine(repo);
  const fixed = mendable.filter(({ message }) => !after.some((diagnosis) => diagnosis.message === message));
  return [...fixed.map(({ message }): Diagnosis => ({ status: 'fixed', message })), ...after];
}
