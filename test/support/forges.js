import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { serverHome } from './servers.js';

/** Serves JSON from `answer` and notes each call. Commands that reach it must not block: use `Folder.start`. */
async function mockApi(where, answer) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const url = new URL(request.url, `http://${headers.host}`);
    const call = { method, url, token: headers.authorization ?? headers['private-token'] };
    call.body = JSON.parse((await text(request)) || '{}');
    calls.push(call);
    const found = answer(call);
    response.writeHead(found ? 200 : 404, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify(found ?? { message: 'Not Found' }));
  }).listen(where);
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { calls, port: server.address().port };
}

/** Gives `origin` a forge's URL, while git goes on using the bare repository that it had. */
export function disguiseRemote(repo, url) {
  repo.sh(`git config "url.$(git config remote.origin.url).insteadOf" ${url} && git remote set-url origin ${url}`);
}

/** GitHub's API for the real gh, which sends all that it would send to any host through one socket. */
export async function mockGithub(sandbox) {
  const forge = { requests: [], isProtected: false };
  const owner = { login: 'team' };
  const graphql = ({ query, variables }) => {
    const pullRequests = (nodes) => ({
      repository: { pullRequests: { totalCount: nodes.length, nodes, pageInfo: {} } },
    });
    const from = (branch) => forge.requests.filter((pull) => pull.headRefName === branch).reverse();
    if (query.includes('RepositoryInfo'))
      return {
        repository: { id: 'R', name: 'shop', owner, viewerPermission: 'WRITE', defaultBranchRef: { name: 'main' } },
      };
    if (query.includes('PullRequestList')) return pullRequests(from(variables.headBranch));
    if (query.includes('PullRequestForBranch'))
      return pullRequests(from(variables.headRefName).filter(({ state }) => variables.states.includes(state)));
    if (!query.includes('PullRequestCreate')) return {};
    const number = forge.requests.length + 1;
    const created = { id: `P${number}`, url: `https://forge.test/team/shop/pull/${number}` };
    forge.requests.push({ ...variables.input, ...created, number, state: 'OPEN', headRepositoryOwner: owner });
    return { createPullRequest: { pullRequest: created } };
  };
  const socket = join(sandbox.path, 'github.sock');
  const { calls } = await mockApi(socket, ({ method, url, body }) => {
    if (url.pathname.endsWith('/graphql')) return { data: graphql(body) };
    if (url.pathname.endsWith('/meta')) return { installed_version: '3.18.0' };
    if (url.pathname.endsWith('/repos/team/shop/branches/main')) return { protected: forge.isProtected };
    const pull = forge.requests[/\/repos\/team\/shop\/pulls\/(\d+)$/.exec(url.pathname)?.[1] - 1];
    return method === 'PATCH' && pull ? Object.assign(pull, body) : undefined;
  });
  sandbox.home.write({ '.config/gh/config.yml': `version: "1"\nhttp_unix_socket: ${socket}\n` });
  sandbox.env.GH_TELEMETRY = 'false';
  return Object.assign(forge, { calls, remote: 'https://forge.test/team/shop.git' });
}

/** GitLab's API on loopback for the real glab, which knows the host and has no token for it yet. */
export async function mockGitlab(sandbox) {
  const requests = [];
  const { calls, port } = await mockApi({ host: '127.0.0.1', port: 0 }, ({ method, url, body }) => {
    const [, rest] = /^\/api\/v4\/projects\/team%2Fweb%2Fshop(.*)$/.exec(url.pathname) ?? [];
    if (rest !== '/merge_requests') {
      const request = requests[/^\/merge_requests\/(\d+)$/.exec(rest)?.[1] - 1];
      return request && Object.assign(request, body);
    }
    if (method === 'GET')
      return requests.filter((one) => one.source_branch === url.searchParams.get('source_branch')).reverse();
    const iid = requests.length + 1;
    const web_url = `${url.origin}/team/web/shop/-/merge_requests/${iid}`;
    requests.push({ ...body, id: iid, iid, web_url, state: 'opened', source_project_id: 7, target_project_id: 7 });
    return requests.at(-1);
  });
  const host = `127.0.0.1:${port}`;
  const configure = (token = '') => {
    const hosts = { [host]: { token, api_protocol: 'http', api_host: host } };
    const settings = `check_update: false\ntelemetry: false\ntoken: for-the-default-host\nhosts: ${JSON.stringify(hosts)}\n`;
    sandbox.home.write({ '.config/glab-cli/config.yml': settings }, { mode: 0o600 });
  };
  configure();
  return { calls, requests, host, logIn: configure, remote: `http://${host}/team/web/shop.git` };
}

/** A real Gitea until the test ends, with the user `team` and its empty private repository `shop`. */
export async function startGitea() {
  const { path, port, run, serve, program } = await serverHome();
  const host = `127.0.0.1:${port}`;
  const settings = `WORK_PATH = ${path}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://${host}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = MEMORY
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;
  run('sh', ['-c', 'printf %s "$0" >app.ini', settings]);
  const gitea = program('gitea');
  const config = ['--config', join(path, 'app.ini')];
  await serve(gitea, ['web', ...config], () => fetch(`http://${host}/api/healthz`));
  const account = ['--username=team', '--password=test-password', '--email=team@example.com', '--access-token'];
  const token = /\b[\da-f]{40}\b/.exec(run(gitea, ['admin', 'user', 'create', ...account, ...config]))[0];

  async function api(method, endpoint, body) {
    const headers = { Authorization: `token ${token}`, 'Content-Type': 'application/json' };
    const response = await fetch(`http://${host}/api/v1/${endpoint}`, { method, headers, body: JSON.stringify(body) });
    const answer = await response.text();
    if (!response.ok) throw new Error(`${endpoint}: ${response.status} ${answer}`);
    return answer && JSON.parse(answer);
  }
  await api('POST', 'user/repos', { name: 'shop', private: true, default_branch: 'main' });
  // Each of its hooks starts Gitea's large program once more. These two only guard branches, and none is protected.
  run('sh', ['-c', 'rm "$0"/pre-receive "$0"/update', join(path, 'data/gitea-repositories/team/shop.git/hooks')]);
  /** Gitea works out in the background whether a request can be merged. */
  async function squash(number, tries = 100) {
    await api('POST', `repos/team/shop/pulls/${number}/merge`, { Do: 'squash' }).catch(async (error) => {
      if (tries === 0 || !error.message.includes(': 405')) throw error;
      await sleep(200);
      await squash(number, tries - 1);
    });
  }
  return { host, token, api, squash, remote: `http://team:${token}@${host}/team/shop.git` };
}
