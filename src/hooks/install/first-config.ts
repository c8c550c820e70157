import { join } from 'node:path';
import { readText } from '../../base/text.ts';
import { workingChange } from '../../gate/changes.ts';
import type { CheckResult } from '../../gate/gate.ts';
import { runGate } from '../../gate/run.ts';
import { readCommits } from '../../git/history.ts';
import type { Trunk } from '../../git/remotes.ts';
import type { Repo } from '../../git/repo.ts';
import { detectCommitStyle } from '../../messages/messages.ts';
import { detectChecks } from '../../project/detect-checks.ts';
import { formatJson } from '../../project/edit-json.ts';
import { CONFIG_FILE } from '../../project/parse-config.ts';
import { defaultProtectedBranches } from '../../project/project.ts';
import type { CheckConfig, Config } from '../../project/schema.ts';
import { remove, writeAtomic } from '../../store/files.ts';
import { say } from '../../terminal/output.ts';
import type { Layout } from './layout.ts';
import { scriptText } from './shims.ts';

const RECENT_COMMITS = 200;
const TRIAL_SECONDS = 180;

/** The commands of the hooks that the repository has already, as far as its files tell. */
function earlierCommands(repo: Repo, { husky }: Layout): string {
  const scripts = husky ? ['pre-commit', 'commit-msg', 'pre-push'].map((hook) => join(husky, hook)) : [];
  const texts = [...scripts, 'lefthook.yml', '.lefthook.yml'].map((path) => scriptText(join(repo.root, path)) ?? '');
  return texts.join('\n').replace(/^\s*#.*/gm, '');
}

function isRunAlready({ run }: CheckConfig, earlier: string): boolean {
  const script = /^\w+ run (\S+)$/.exec(run)?.[1];
  return script
    ? new RegExp(`\\b(?:npm|pnpm|yarn|bun)(?: run)? ${script}(?![\\w:-])`).test(earlier)
    : earlier.includes(run);
}

export async function proposeConfig(repo: Repo, trunk: Trunk, layout: Layout): Promise<Config> {
  const recent = repo.head ? await readCommits(repo, [repo.head], RECENT_COMMITS) : [];
  const subjects = recent
    .filter(({ parents }) => parents.length < 2)
    .map(({ message }) => message.split('\n', 1)[0] ?? '');
  const commits = await detectCommitStyle(subjects);
  const earlier = earlierCommands(repo, layout);
  return {
    // The repository's commitlint has the say on the convention, and may allow more than the default does.
    commits: earlier.includes('commitlint') ? { language: commits.language } : commits,
    protectedBranches: defaultProtectedBranches(trunk),
    checks: Object.fromEntries(
      Object.entries(detectChecks(repo.root)).filter(([, check]) => !isRunAlready(check, earlier)),
    ),
  };
}

/** On a copy, since a script that nobody has vetted may rewrite files. */
async function tryChecks(repo: Repo, trunk: Trunk, config: Config): Promise<CheckResult[]> {
  const entries = Object.entries(config.checks ?? {});
  if (entries.length === 0) return [];
  say(['Trying the checks that were found:']);
  const checks = Object.fromEntries(entries.map(([name, check]) => [name, { ...check, timeout: TRIAL_SECONDS }]));
  const project = { repo, trunk, config: { ...config, checks }, installation: undefined, notice: undefined };
  const taken = await workingChange(project);
  const results: CheckResult[] = [];
  // One at a time, so that a script that rewrites files does not turn the others red.
  for (const [name] of entries) {
    const request = { stage: 'seal', only: [name], inScratch: true, isVerifying: true } as const;
    results.push(...(await runGate({ project, builtIns: [] }, taken, request)).results);
  }
  return results;
}

/** Turns off, in `config`, each check that is red today. Returns those checks. */
export async function turnOffRedChecks(repo: Repo, trunk: Trunk, config: Config): Promise<CheckResult[]> {
  const red = (await tryChecks(repo, trunk, config)).filter(({ status }) => status !== 'passed');
  for (const { name } of red) Object.assign(config.checks?.[name] ?? {}, { enabled: false });
  return red;
}

/** Writes a kernel.json, with each check that is red today turned off. Returns those checks. */
export async function writeFirstConfig(repo: Repo, trunk: Trunk, config: Config): Promise<CheckResult[]> {
  const path = join(repo.root, CONFIG_FILE);
  const write = () => writeAtomic(path, formatJson(config, readText(join(repo.root, 'package.json'))));
  // The file is there during the trial, since the first commit will hold it.
  write();
  const red = await turnOffRedChecks(repo, trunk, config).catch((error) => {
    remove(path);
    throw error;
  });
  write();
  return red;
}
