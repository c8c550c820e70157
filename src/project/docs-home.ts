import { join, resolve } from 'node:path';
import { Failure } from '../base/failure.ts';
import type { Trunk } from '../git/remotes.ts';
import { mainRoot, type Repo } from '../git/repo.ts';
import { linkedRepoPath, refuseUnlinked } from './docs-link.ts';
import type { Config } from './schema.ts';

/** A code repository of a project whose docs have a repository of their own. */
export interface CodeRepo {
  name: string;
  url: string | undefined;
  /** Absolute. It need not be cloned yet. */
  path: string;
}

export interface DocsHome {
  shape: 'embedded' | 'satellite';
  /** Absolute. */
  path: string;
  /** The worktree that holds it: the project's own when embedded. */
  repo: Repo;
  trunk: Trunk;
  /** From that worktree's root, with a closing slash. Empty in a docs repository. */
  prefix: string;
  /** The key in `repos` of the code repository that kernel was started in. */
  name: string | undefined;
  /** All of the project's code repositories; none when embedded. */
  repos: CodeRepo[];
  /** The whole kernel.json, before one repository's keys are picked from it. */
  config: Config;
}

/** The keys that hold for one repository. `name` is undefined for the repository that holds the file. */
export function configFor(config: Config, name: string | undefined): Config {
  const { repos, docs: _folder, ...defaults } = config;
  if (name !== undefined) {
    const { url: _url, path: _path, ...own } = repos?.[name] ?? {};
    return { ...defaults, ...own };
  }
  if (!repos) return config;
  // The other keys are defaults for code. A docs repository has none, and takes direct pushes.
  const { commits, diff, docsLanguage, agents, ratifiers } = config;
  return { name: config.name, docsLanguage, commits, diff, agents, ratifiers, repos, protectedBranches: [] };
}

export function docsHomeOf(repo: Repo, trunk: Trunk, config: Config, name: string | undefined): DocsHome | undefined {
  const shared = { repo, trunk, name, config };
  if (config.repos || name !== undefined) {
    const mainWorktree = mainRoot(repo);
    const repos = Object.entries(config.repos ?? {}).map(([key, { url, path = `../${key}` }]) => ({
      name: key,
      url,
      path: linkedRepoPath(repo, key) ?? resolve(mainWorktree, path),
    }));
    return { ...shared, shape: 'satellite', path: repo.root, prefix: '', repos };
  }
  if (config.docs === undefined) return undefined;
  return { ...shared, shape: 'embedded', path: join(repo.root, config.docs), prefix: `${config.docs}/`, repos: [] };
}

type HasDocs = { repo: Repo; config: Config; docsHome?: DocsHome | undefined };

/** Whether the policy in force has the docs home, and not only the working copy. */
export function hasGatedDocs({ config, docsHome }: HasDocs): boolean {
  return (config.docs ?? config.repos ?? docsHome?.name) !== undefined;
}

export function requireDocsHome({ repo, docsHome }: Omit<HasDocs, 'config'>): DocsHome {
  if (docsHome) return docsHome;
  refuseUnlinked(repo);
  throw new Failure('usage', 'This project has no docs home yet.', 'kernel init');
}
