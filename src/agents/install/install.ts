import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { followLinks } from '../../base/follow-links.ts';
import { isInside } from '../../base/paths.ts';
import { ignoredAmong } from '../../git/disk.ts';
import { excludeLocally, trackedUnder } from '../../git/exclude.ts';
import { mainRoot } from '../../git/repo.ts';
import type { DocsHome } from '../../project/docs-home.ts';
import type { Project } from '../../project/project.ts';
import { currentWorkspace, loadMadeFiles, memberAt } from '../../workspace/workspace.ts';
import { CLIENT_MANIFEST, CLIENTS, type Client, clientHomes, HOOK_FILES } from '../clients.ts';
import { readRoles, readRuleSets, readSkills, type SkillsHome } from '../skills/catalogue.ts';
import { applySteps } from './apply.ts';
import { SANDBOX_MANIFEST, SANDBOX_RULES, sandboxFiles } from './codex-sandbox.ts';
import { FORMATS, type Sources } from './formats.ts';
import { HOOK_SETTINGS } from './hook-settings.ts';
import { planFiles, type Step, type Target, type Wanted } from './plan.ts';

export interface ClientFile extends Pick<Step, 'path' | 'action' | 'reason'> {
  /** Git ignores it, so it belongs in no commit. */
  isLocal: boolean;
}

type Place = Pick<Project, 'repo' | 'config'> & { docsHome?: Pick<DocsHome, 'path' | 'name'> | undefined };

export interface SyncOptions {
  /** `check` is a dry run that leaves out what a fresh clone lacks by design. `local` writes only what git ignores. */
  mode?: 'write' | 'dry-run' | 'check' | 'local';
  /** A person has agreed to SANDBOX_OFFER. */
  codexSandbox?: boolean | undefined;
}

const LOCAL_SETTINGS = '.claude/settings.local.json';
const PROJECT_COPY =
  "\nWhere the repository has its own copy of this skill, in `.claude/skills` or `.agents/skills`, follow that one: it has the project's paths and commands.\n";

function readSources(home: SkillsHome, skip: readonly string[] = []): Sources {
  const isWanted = ({ name }: { name: string }) => !skip.includes(name);
  return {
    skills: readSkills(home).filter(isWanted),
    roles: readRoles().filter(isWanted),
    ruleSets: readRuleSets().filter(isWanted),
  };
}

function wantedFor(clients: readonly Client[], sources: Sources, hookFiles = HOOK_FILES): Wanted {
  return {
    files: new Map(clients.flatMap((client) => FORMATS[client](sources))),
    hooks: new Map(clients.map((client) => [hookFiles[client], HOOK_SETTINGS[client]])),
  };
}

function inWorktree(root: string, manifest: string, tracked: readonly string[]): Target {
  return {
    manifest,
    locate: (path) => join(root, path),
    obstacle(path) {
      if (!isInside(followLinks(join(root, path)), root)) return 'it is linked to a place outside the repository';
      return tracked.includes(path) ? 'this repository tracks it; kernel init --global works without it' : undefined;
    },
  };
}

/** A workspace is never cleaned away with files that were made by hand, and these are not. */
async function applyIn(repo: Place['repo'], target: Target, steps: readonly Step[]): Promise<void> {
  const workspace = currentWorkspace(repo);
  const member = workspace && memberAt(workspace, repo);
  const apply = () => applySteps(target, steps);
  // `workspace new` takes note of all files at its end.
  if (!member || workspace.maker || steps.length === 0) return apply();
  await (await loadMadeFiles()).writeAsKernel(workspace, member, apply);
}

/** Writes, refreshes or checks the clients' files of one worktree, and returns those that were not up to date. */
export async function syncClientFiles(project: Place, options: SyncOptions = {}): Promise<ClientFile[]> {
  const { repo, config, docsHome } = project;
  const { mode = 'write' } = options;
  const { clients = CLIENTS, skip } = config.agents ?? {};
  const isUntracked = docsHome?.name !== undefined;
  const tracked = isUntracked ? await trackedUnder(repo, ['.agents', '.claude', '.codex', '.cursor']) : [];
  const hookFiles = tracked.includes(HOOK_FILES.claude) ? { ...HOOK_FILES, claude: LOCAL_SETTINGS } : HOOK_FILES;
  const target = inWorktree(repo.root, CLIENT_MANIFEST, tracked);
  const shared = planFiles(target, wantedFor(clients, readSources(docsHome, skip), hookFiles));

  // The agreement is one person's, so it is never tracked. A linked worktree has it where the main one does.
  const hasAgreed = options.codexSandbox || existsSync(join(mainRoot(repo), SANDBOX_RULES));
  const sandbox = hasAgreed ? planFiles({ ...target, manifest: SANDBOX_MANIFEST }, sandboxFiles()) : undefined;
  const excluded = [...(isUntracked ? shared.owned : []), ...(sandbox?.owned ?? [])];
  const steps = [...shared.steps, ...(sandbox?.steps ?? [])];
  const paths = steps.flatMap(({ path, action }) => (action === 'keep' || isUntracked ? [] : path));
  const local = new Set([...excluded, ...(await ignoredAmong(repo, paths))]);
  const isLocal = ({ path }: Step) => isUntracked || local.has(path);

  const due = steps.filter((step) => {
    if (mode === 'local') return isLocal(step);
    return mode !== 'check' || !(step.action === 'create' && isLocal(step));
  });
  if (mode === 'write' || mode === 'local') {
    excludeLocally(repo, excluded);
    await applyIn(repo, target, due);
  }
  return due.map((step) => ({ path: step.path, action: step.action, reason: step.reason, isLocal: isLocal(step) }));
}

/** The guard, skills and roles in the user's own settings. The rule sets stay out: they would bind every project. */
export function syncGlobalFiles(isDryRun: boolean): ClientFile[] {
  const homes: Record<string, string> = { ...clientHomes(), agents: join(homedir(), '.agents') };
  const locate = (path: string) => {
    const [folder = '', ...rest] = path.split('/');
    return join(homes[folder.slice(1)] ?? homedir(), ...rest);
  };
  const target: Target = { manifest: CLIENT_MANIFEST, locate, obstacle: () => undefined };
  const { skills, roles } = readSources(undefined);
  // In Claude Code the user's skill hides the project's.
  const deferring = skills.map((skill) => ({ ...skill, text: skill.text + PROJECT_COPY }));
  const { steps } = planFiles(target, wantedFor(CLIENTS, { skills: deferring, roles, ruleSets: [] }));
  if (!isDryRun) applySteps(target, steps);
  return steps.map(({ path, action, reason }) => ({ path: locate(path), action, reason, isLocal: true }));
}
