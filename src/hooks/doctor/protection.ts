import type { Next } from '../../base/next.ts';
import { hasRemote } from '../../git/remotes.ts';
import type { Project } from '../../project/project.ts';
import { loadForge } from '../../workspace/workspace.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';

/** No hook sees `git push --no-verify`, so only the forge can keep the default branch closed. */
export async function examineProtection(project: Project): Promise<Diagnosis[]> {
  const { repo, trunk } = project;
  if (!(await hasRemote(repo, trunk.remote))) return [];
  const answer = await (await loadForge()).isProtectedOnForge(project);
  const next: Next = `in the forge's settings, protect ${trunk.branch} and require the kernel verify job, then: kernel doctor`;
  if (answer) return [ok(`${trunk.branch} is protected on the forge`)];
  if (answer === false) return [problem(`${trunk.branch} is not protected on the forge`, next)];
  return [
    {
      status: 'note',
      message: `kernel cannot tell whether ${trunk.branch} is protected on the forge; it asks only GitHub, through gh`,
    },
  ];
}
