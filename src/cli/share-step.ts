import { relative } from 'node:path';
import { withSlashes } from '../base/paths.ts';
import { shellQuote } from '../base/text.ts';
import { resolveRevision } from '../git/objects.ts';
import { fetchedRef } from '../git/remotes.ts';
import type { DocsHome } from '../project/docs-home.ts';
import { isProtected, type Project } from '../project/project.ts';

type Home = Pick<DocsHome, 'repo' | 'trunk' | 'repos'>;

/** The git commands as one line, for a repository that need not be the current folder. */
export function gitIn(root: string, steps: readonly string[]): `${'git' | '(cd'} ${string}` {
  const commands = `git ${steps.join(' && git ')}` as const;
  const folder = withSlashes(relative(process.cwd(), root));
  return folder ? `(cd ${shellQuote(folder)} && ${commands})` : commands;
}

/** Commits these paths and no others. A subject without words suits a project in any language. */
export function commitSteps(paths: readonly string[], subject: string): string[] {
  // A task's log can have any number of files.
  const shortened = paths.map((path) => /^(?:.*\/)?tasks\/log\/[^/]+(?=\/)/.exec(path)?.[0] ?? path);
  const named = [...new Set(shortened)].map(shellQuote).join(' ');
  return [`add ${named}`, `commit -m ${shellQuote(`docs: ${subject}`)} ${named}`];
}

/**
 * What takes records, given from the root of their repository, to the team. Only a docs repository's default branch is
 * pushed: a workspace's goes with `finish`.
 */
export async function shareStep(home: Home, paths: string[], subject: string) {
  const { repo, trunk, repos } = home;
  const isShared = repos.length > 0 && repo.branch === trunk.branch && (await resolveRevision(repo, fetchedRef(trunk)));
  const target = `${shellQuote(trunk.remote)} ${shellQuote(trunk.branch)}`;
  const pushing = isShared ? [`pull --no-rebase --no-edit ${target}`, `push ${target}`] : [];
  return gitIn(repo.root, [...commitSteps(paths, subject), ...pushing]);
}

/** What takes the commits of unfinished branches to the team. */
export function pushSteps(
  project: Project,
  work: readonly { path: string; branch?: string | undefined; commits: number }[],
) {
  return work
    .filter(({ branch, commits }) => commits > 0 && branch && !isProtected(project, branch))
    .map(({ path }) => gitIn(path, [`push -u ${shellQuote(project.trunk.remote)} HEAD`]));
}
