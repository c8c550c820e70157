import { locateRepo } from '../../../git/locate.ts';
import { objection } from './objection.ts';

// Each is loaded only for the rare command whose verdict depends on it.
const settings = () => import('./git-settings.ts');
const lastPolicy = () => import('./last-policy.ts');
const policy = () => import('./policy-in-force.ts');

/** Where one command line is judged: the agent's repository, and the branches that the line has switched to so far. */
export class Scene {
  readonly cwd: string;
  readonly #branches = new Map<string | undefined, string>();

  constructor(cwd: string) {
    this.cwd = cwd;
  }

  noteSwitch(cwd: string, branch: string): void {
    this.#branches.set(locateRepo(cwd)?.root, branch);
  }

  /** The remote branches that a push of HEAD reaches. Without a refspec, git's settings have a say. */
  async pushedBranches(cwd: string, hasRefspec: boolean): Promise<string[]> {
    const root = locateRepo(cwd)?.root;
    const switchedTo = this.#branches.get(root);
    if (!root) return switchedTo ? [switchedTo] : [];
    return (await settings()).pushedBranches(root, switchedTo, hasRefspec);
  }

  async refuseForcedPush(cwd: string, branches: readonly string[]): Promise<void> {
    if (await (await lastPolicy()).wereUnprotected(cwd, branches)) return;
    await this.refuseIfProtected(cwd, branches, 'This push');
  }

  async refuseIfProtected(cwd: string, branches: readonly string[], actor: string): Promise<void> {
    const branch = await (await policy()).firstProtected(cwd, branches);
    if (branch === undefined) return;
    throw objection(
      `${actor} would rewrite or delete ${branch}, which is protected.`,
      'git switch -c <new-branch> && kernel workspace finish --run',
    );
  }

  async alias(cwd: string, name: string): Promise<string | undefined> {
    return (await settings()).readAlias(cwd, name);
  }

  async ledgerFolders(root: string): Promise<string[]> {
    return (await policy()).ledgerFolders(root);
  }
}
