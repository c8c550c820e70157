import type { Change } from '../git/change.ts';
import type { Trunk } from '../git/remotes.ts';
import type { Repo } from '../git/repo.ts';
import type { Config, Stage } from '../project/schema.ts';

/** What the `diff` and `rules` checks are given. They read git's objects, never the disk. */
export interface Subject {
  repo: Repo;
  config: Config;
  trunk: Trunk;
  stage: Stage;
  change: Change;
  /** The same tree against the branch's merge base with the default branch. Costs git calls on first use. */
  wholeBranch(): Promise<Change>;
}
