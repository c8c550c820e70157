import { Failure } from '../../base/failure.ts';
import { remoteUrls } from '../../git/credentials.ts';
import type { Project } from '../../project/project.ts';
import { runProgram } from '../run-program.ts';
import { compareUrl, type ForgeAddress, type ForgeKind, onSite, parseRemote, siteNamedBy } from './address.ts';
import { answersAsGitea, connectGitea, GITEA_LOGIN, namedGitea } from './gitea.ts';
import { connectGithub } from './github.ts';
import { connectGitlab, gitlabHost } from './gitlab.ts';
import type { ForgeApi, Request } from './request.ts';

export type { Draft, ForgeApi, Request } from './request.ts';

export interface Forge {
  kind: ForgeKind;
  /** Undefined where kernel cannot open requests there; `login` then says what would let it. */
  api: ForgeApi | undefined;
  login: string | undefined;
  compareUrl(branch: string, base: string): string;
}

const HOST_NAMES: [RegExp, ForgeKind][] = [
  [/^github\.|\.ghe\.com$/, 'github'],
  [/^gitlab\./, 'gitlab'],
  [/^(?:gitea|forgejo)\.|^codeberg\.org$/, 'gitea'],
  [/^bitbucket\.org$/, 'bitbucket'],
];

/** Sees through a `Host` alias in the user's SSH settings. `ssh -G` only reads them. */
async function withRealHost(address: ForgeAddress, cwd: string): Promise<ForgeAddress> {
  const { hostname } = new URL(address.site);
  const { stdout } = await runProgram({ args: ['ssh', '-G', '--', hostname], cwd, env: process.env });
  const real = /^hostname (?:ssh\.|altssh\.)?([\w.-]+)/m.exec(stdout)?.[1];
  return real && HOST_NAMES.some(([name]) => name.test(real)) ? { ...address, site: `https://${real}` } : address;
}

/** Where the project's remote is on the web, and the URL that tells so. Undefined for a folder, or no remote. */
async function locateForge({ repo, trunk, config }: Project) {
  const [found] = (await remoteUrls(repo, trunk.remote)).flatMap((remote) => {
    const address = parseRemote(remote);
    return address ? [{ remote, address }] : [];
  });
  if (!found || config.finish?.forge === 'none') return undefined;
  const { remote } = found;
  if (config.finish?.url) return { remote, address: onSite(found.address, config.finish.url) };
  const address = found.address.isSsh ? await withRealHost(found.address, repo.root) : found.address;
  const site = namedGitea(address)?.site ?? siteNamedBy(gitlabHost(), address);
  return { remote, address: site ? onSite(address, site) : address };
}

function declaredKind({ config }: Project, address: ForgeAddress): ForgeKind | undefined {
  const chosen = config.finish?.forge;
  if (chosen && chosen !== 'none') return chosen === 'forgejo' ? 'gitea' : chosen;
  if (namedGitea(address)) return 'gitea';
  if (siteNamedBy(gitlabHost(), address)) return 'gitlab';
  if (siteNamedBy(process.env.GH_HOST, address)) return 'github';
  return HOST_NAMES.find(([name]) => name.test(new URL(address.site).hostname))?.[1];
}

/** The forge behind the project's remote, or undefined where there is none that kernel knows. */
export async function openForge(project: Project): Promise<Forge | undefined> {
  const located = await locateForge(project);
  if (!located) return undefined;
  const { repo } = project;
  const { remote, address } = located;
  const { host } = new URL(address.site);
  const kinds = {
    github: {
      connect: () => connectGithub(address, repo.root),
      login: `install gh, then: gh auth login --hostname ${host}`,
    },
    gitlab: {
      connect: () => connectGitlab(address),
      login: `install glab, then: glab auth login --hostname ${host}`,
    },
    gitea: { connect: () => connectGitea(address, repo, remote), login: GITEA_LOGIN },
    bitbucket: { connect: async () => undefined, login: undefined },
  };
  const forge = (kind: ForgeKind, api: ForgeApi | undefined): Forge => ({
    kind,
    api,
    login: kinds[kind].login,
    compareUrl: (branch, base) => compareUrl(kind, address, branch, base),
  });

  const declared = declaredKind(project, address);
  if (declared) return forge(declared, await kinds[declared].connect());
  // A host of any other name is known by the program that is logged in to it, or by its own answer.
  for (const kind of ['github', 'gitlab'] as const) {
    const api = await kinds[kind].connect();
    if (api) return forge(kind, api);
  }
  return !address.isSsh && (await answersAsGitea(address)) ? forge('gitea', await kinds.gitea.connect()) : undefined;
}

function unlessUnreachable(error: unknown): undefined {
  if (!(error instanceof Failure) || error.kind !== 'environment') throw error;
}

/** Whether GitHub protects the default branch. Undefined where gh cannot tell. */
export async function isProtectedOnForge(project: Project): Promise<boolean | undefined> {
  const address = (await locateForge(project))?.address;
  const github = address && (await connectGithub(address, project.repo.root));
  return github?.isProtected(project.trunk.branch).catch(unlessUnreachable);
}

/**
 * Each branch's open request, else its newest. A branch is left out where it has none, and where the forge cannot be
 * asked: there is none, no login, or no connection.
 */
export async function findRequests(project: Project, branches: readonly string[]): Promise<Map<string, Request>> {
  const found = new Map<string, Request>();
  const api = branches.length > 0 ? (await openForge(project))?.api : undefined;
  const find = async (branch: string) => {
    const requests = (await api?.list(branch)) ?? [];
    const request = requests.find(({ state }) => state === 'open') ?? requests[0];
    if (request) found.set(branch, request);
  };
  await Promise.all(branches.map((branch) => find(branch).catch(unlessUnreachable)));
  return found;
}
