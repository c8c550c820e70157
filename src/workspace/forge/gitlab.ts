import { tmpdir } from 'node:os';
import * as v from 'valibot';
import { environmentWithout } from '../../git/run.ts';
import { temporaryFolder } from '../../store/state.ts';
import { runProgram } from '../run-program.ts';
import { type ForgeAddress, siteNamedBy } from './address.ts';
import { type ForgeApi, parseAnswer, runForgeProgram } from './request.ts';

const TOKENS = ['GITLAB_TOKEN', 'GITLAB_ACCESS_TOKEN', 'OAUTH_TOKEN'];
const HOSTS = ['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST'];

const mergeRequestSchema = v.object({
  iid: v.number(),
  web_url: v.string(),
  state: v.string(),
  sha: v.nullish(v.string(), ''),
  target_branch: v.string(),
  description: v.nullish(v.string(), ''),
  source_project_id: v.nullish(v.number()),
  target_project_id: v.nullish(v.number()),
});

export function gitlabHost(): string | undefined {
  return HOSTS.map((name) => process.env[name]).find(Boolean);
}

// The token stays in the shell. One that is the same for every host is not this host's own.
const HAS_TOKEN = 'token=$(glab config get token --host="$1") && test -n "$token"';
const HAS_OWN_TOKEN = `${HAS_TOKEN} && test "$token" != "$(glab config get token)"`;

/**
 * Undefined where glab is missing or has no login for this host. Finding that out takes no connection. glab would send
 * a token from the environment, or one that its settings tie to no host, anywhere: here it is for the default host.
 */
export async function connectGitlab(address: ForgeAddress): Promise<ForgeApi | undefined> {
  // Outside any repository, no remote can lead glab to another host than GITLAB_HOST.
  const cwd = temporaryFolder();
  const quiet = { GIT_CEILING_DIRECTORIES: tmpdir(), GLAB_CHECK_UPDATE: 'false', NO_COLOR: '1' };
  const usual = await runProgram({ args: ['glab', 'config', 'get', 'host'], cwd, env: { ...process.env, ...quiet } });
  if (!usual.isOk) return undefined;
  const isDefault = siteNamedBy(usual.stdout.trim() || 'https://gitlab.com', address) !== undefined;
  const env = {
    ...environmentWithout(isDefault ? [] : [...TOKENS, 'GITLAB_API_HOST']),
    ...quiet,
    GITLAB_HOST: address.site,
  };
  const command = isDefault ? HAS_TOKEN : HAS_OWN_TOKEN;
  if (!(await runProgram({ command, args: [new URL(address.site).host], cwd, env })).isOk) return undefined;

  // `glab mr create` picks the source project from git's remotes by itself, and takes a body only as an argument.
  const call = (method: string, endpoint: string, body?: object) => {
    const path = `projects/${encodeURIComponent(address.path)}/merge_requests${endpoint}`;
    const sending = body ? ['--input=-', '--header=Content-Type: application/json'] : [];
    const args = ['glab', 'api', `--method=${method}`, path, ...sending];
    return runForgeProgram({ args, input: JSON.stringify(body), cwd, env });
  };
  return {
    async list(branch) {
      const listed = await call('GET', `?source_branch=${encodeURIComponent(branch)}&state=all&per_page=100`);
      return parseAnswer(v.array(mergeRequestSchema), listed, 'glab')
        .filter((request) => request.source_project_id === request.target_project_id)
        .map(({ iid, web_url, state, sha, target_branch, description }) => ({
          number: iid,
          url: web_url,
          state: state === 'merged' || state === 'closed' ? state : 'open',
          head: sha,
          base: target_branch,
          body: description,
        }));
    },
    async open({ branch, base, title, body }) {
      const request = { source_branch: branch, target_branch: base, title, description: body };
      return parseAnswer(v.object({ web_url: v.string() }), await call('POST', '', request), 'glab').web_url;
    },
    async setBody({ number }, body) {
      await call('PUT', `/${number}`, { description: body });
    },
  };
}
