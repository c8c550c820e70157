import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { listRemotes } from '../../git/remotes.ts';
import type { Project } from '../../project/project.ts';
import { type Diagnosis, ok, problem } from './diagnosis.ts';

async function askGh(cwd: string, args: string[]): Promise<string | undefined> {
  const env = { ...process.env, GH_PROMPT_DISABLED: '1', GH_NO_UPDATE_NOTIFIER: '1' };
  // Without gh, a login or a GitHub remote there is no answer, which is no fault.
  const answer = await promisify(execFile)('gh', args, { cwd, env, timeout: 10_000 }).catch(() => undefined);
  return answer?.stdout.trim();
}

/** No hook sees `git push --no-verify`, so only the forge can keep the default branch closed. */
export async function examineProtection({ repo, trunk }: Project): Promise<Diagnosis[]> {
  if (!(await listRemotes(repo)).includes(trunk.remote)) return [];
  const path = `repos/{owner}/{repo}/branches/${encodeURIComponent(trunk.branch)}`;
  const answer = await askGh(repo.root, ['api', path, '--jq', '.protected']);
  const next = `in the forge's settings, protect ${trunk.branch} and require the kernel verify job`;
  if (answer === 'true') return [ok(`${trunk.branch} is protected on the forge`)];
  if (answer === 'false') return [problem(`${trunk.branch} is not protected on the forge`, next)];
  return [{ status: 'note', message: `gh cannot tell whether ${trunk.branch} is protected on the forge` }];
}
