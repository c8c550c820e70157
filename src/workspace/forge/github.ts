import * as v from 'valibot';
import { environmentWithout } from '../../git/run.ts';
import { runProgram } from '../run-program.ts';
import { type ForgeAddress, siteNamedBy } from './address.ts';
import { type ForgeApi, parseAnswer, runForgeProgram } from './request.ts';

interface GithubApi extends ForgeApi {
  isProtected(branch: string): Promise<boolean>;
}

const pullSchema = v.object({
  number: v.number(),
  url: v.string(),
  state: v.pipe(v.string(), v.toLowerCase(), v.picklist(['open', 'merged', 'closed'])),
  headRefOid: v.string(),
  baseRefName: v.string(),
  body: v.string(),
  isCrossRepository: v.boolean(),
});

/** gh sends an enterprise token to any host but github.com, so it gets one only for the host in GH_HOST. */
function ghEnvironment(address: ForgeAddress): NodeJS.ProcessEnv {
  const isNamed = siteNamedBy(process.env.GH_HOST, address) !== undefined;
  const isPublic = address.site === 'https://github.com';
  return {
    ...environmentWithout([
      ...(isNamed ? [] : ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN']),
      ...(isNamed || (isPublic && !process.env.GH_HOST?.endsWith('.ghe.com')) ? [] : ['GH_TOKEN', 'GITHUB_TOKEN']),
      'GH_FORCE_TTY',
      'CLICOLOR_FORCE',
      'GH_DEBUG',
    ]),
    GH_HOST: new URL(address.site).host,
    GH_REPO: `${new URL(address.site).host}/${address.path}`,
    GH_PROMPT_DISABLED: '1',
    GH_NO_UPDATE_NOTIFIER: '1',
  };
}

/** Undefined where gh is missing or has no login for this host. Finding that out takes no connection. */
export async function connectGithub(address: ForgeAddress, cwd: string): Promise<GithubApi | undefined> {
  const env = ghEnvironment(address);
  const args = ['gh', 'auth', 'token', `--hostname=${env.GH_HOST}`];
  if (!(await runProgram({ command: '"$@" >/dev/null', args, cwd, env })).isOk) return undefined;
  const gh = (args: string[], input?: string) => runForgeProgram({ args: ['gh', ...args], input, cwd, env });
  return {
    async list(branch) {
      const fields = Object.keys(pullSchema.entries).join(',');
      const listed = await gh(['pr', 'list', `--head=${branch}`, '--state=all', '--limit=100', `--json=${fields}`]);
      return parseAnswer(v.array(pullSchema), listed, 'gh')
        .filter((pull) => !pull.isCrossRepository)
        .map(({ number, url, state, body, ...pull }) => ({
          number,
          url,
          state,
          body,
          head: pull.headRefOid,
          base: pull.baseRefName,
        }));
    },
    open: ({ branch, base, title, body }) =>
      gh(['pr', 'create', `--head=${branch}`, `--base=${base}`, `--title=${title}`, '--body-file=-'], body),
    async isProtected(branch) {
      const answer = await gh(['api', `repos/${address.path}/branches/${encodeURIComponent(branch)}`]);
      return parseAnswer(v.object({ protected: v.boolean() }), answer, 'gh').protected;
    },
    async setBody({ number }, body) {
      // `gh pr edit` also asks for projects and teams, which a token for the repository alone may not read.
      await gh(
        ['api', '--method=PATCH', `repos/${address.path}/pulls/${number}`, '--input=-'],
        JSON.stringify({ body }),
      );
    },
  };
}
