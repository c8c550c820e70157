import { basename, relative } from 'node:path';
import { withSlashes } from '../base/paths.ts';
import { shellQuote } from '../base/text.ts';
import { resolveRevision } from '../git/objects.ts';
import { fetchedRef } from '../git/remotes.ts';
import { shortOid } from '../git/repo.ts';
import { type LedgerHome, ledgerHome } from '../project/ledger-home.ts';
import { isProtected, type Project } from '../project/project.ts';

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

/** A docs repository's default branch is pushed at once. A workspace's branch there goes with `finish`. */
async function inDocsRepo({ repo, trunk }: LedgerHome, committing: string[]): Promise<string[]> {
  const isShared = repo.branch === trunk.branch && (await resolveRevision(repo, fetchedRef(trunk)));
  const target = `${shellQuote(trunk.remote)} ${shellQuote(trunk.branch)}`;
  return isShared ? [...committing, `pull --no-rebase --no-edit ${target}`, `push ${target}`] : committing;
}

/**
 * Beside the code, a record is a change like any other. It leaves a protected branch, and it follows a branch that is
 * pushed already, whose request would be merged without it.
 */
async function besideCode(project: Project, committing: string[], subject: string): Promise<string[]> {
  const { repo, trunk } = project;
  const { branch } = repo;
  const pushed = branch && (await resolveRevision(repo, fetchedRef({ ...trunk, branch })));
  if (!pushed) return committing;
  const pushing = `push -u ${shellQuote(trunk.remote)} HEAD`;
  if (!isProtected(project, branch)) return pushed === repo.head ? [...committing, pushing] : committing;
  // One record can take two such branches, as a decision does when it is proposed and then accepted.
  const name = `notes-${basename(subject, '.md')}-${shortOid(pushed)}`;
  return [`switch -c ${shellQuote(name)}`, ...committing, pushing];
}

/** What takes records, given from the root of their repository, to the team. */
export async function shareStep(project: Project, paths: string[], subject: string) {
  const [home, committing] = [ledgerHome(project), commitSteps(paths, subject)];
  const steps = home.repos.length > 0 ? inDocsRepo(home, committing) : besideCode(project, committing, subject);
  return gitIn(home.repo.root, await steps);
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
