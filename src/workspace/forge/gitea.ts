import * as v from 'valibot';
import { storedLogin } from '../../git/credentials.ts';
import type { GitPlace } from '../../git/run.ts';
import { type ForgeAddress, siteNamedBy } from './address.ts';
import { type ForgeApi, forgeFailure, PATIENCE_MS, parseAnswer, type Request } from './request.ts';

const PAGE = 50;
const MOST_PAGES = { open: 20, closed: 2 };
const PROBE_MS = 5000;
export const GITEA_LOGIN = 'set GITEA_TOKEN, and GITEA_HOST to the host that it is for';

const side = v.object({ label: v.string(), sha: v.string(), repo_id: v.number() });
const pullSchema = v.object({
  number: v.number(),
  html_url: v.string(),
  state: v.picklist(['open', 'closed']),
  merged: v.boolean(),
  body: v.string(),
  head: side,
  base: side,
});

const refSchema = v.object({ object: v.object({ sha: v.string() }) });
const refsSchema = v.union([v.array(refSchema), refSchema]);

type Pull = v.InferOutput<typeof pullSchema>;

/** The forge's web address and its token, from the pair of variables that names this forge. */
export function namedGitea(address: ForgeAddress): { site: string; token: string | undefined } | undefined {
  return ['GITEA', 'FORGEJO'].flatMap((name) => {
    const site = siteNamedBy(process.env[`${name}_HOST`], address);
    return site ? [{ site, token: process.env[`${name}_TOKEN`]?.trim() }] : [];
  })[0];
}

/** Asks without a login. A server that shows nothing to strangers still refuses in its own words. */
export async function answersAsGitea({ site }: ForgeAddress): Promise<boolean> {
  const answer = await fetch(`${site}/api/v1/version`, { redirect: 'error', signal: AbortSignal.timeout(PROBE_MS) })
    .then((response) => response.text())
    .catch(() => '');
  return /^\{"version":|"Only signed in user/.test(answer);
}

async function authorization(address: ForgeAddress, place: GitPlace, remote: string): Promise<string | undefined> {
  const token = namedGitea(address)?.token;
  if (token) return `token ${token}`;
  const isOfSite = URL.canParse(remote) && new URL(remote).origin === new URL(address.site).origin;
  const login = await storedLogin(place, isOfSite ? remote : `${address.site}/${address.path}`);
  return login && `Basic ${Buffer.from(login).toString('base64')}`;
}

/** Undefined without a token for this host, or a login that git keeps for it. */
export async function connectGitea(
  address: ForgeAddress,
  place: GitPlace,
  remote: string,
): Promise<ForgeApi | undefined> {
  const Authorization = await authorization(address, place, remote);
  if (!Authorization) return undefined;
  const { site, path } = address;
  const headers = { Authorization, 'Content-Type': 'application/json' };

  async function call(method: string, endpoint: string, body?: object): Promise<string> {
    const response = await fetch(`${site}/api/v1/repos/${path}/${endpoint}`, {
      method,
      headers,
      body: JSON.stringify(body),
      // The login is for this host, wherever it may point to.
      redirect: 'manual',
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch((error: Error) => {
      // The error's own message may quote a header.
      const reason = error.cause instanceof Error ? error.cause.message : error.name;
      throw forgeFailure(`${site} could not be asked.`, [reason], 'is it reachable?');
    });
    const text = await response.text();
    if (response.ok) return text;
    const said = response.headers.get('location') ?? /"message":"(.*?)","/.exec(text)?.[1];
    throw forgeFailure(`${site} answered ${response.status} ${response.statusText}.`, said ? [said] : [], GITEA_LOGIN);
  }

  async function asRequest({ number, html_url, state, merged, body, head, base }: Pull): Promise<Request> {
    const request = { number, url: html_url, body, base: base.label };
    if (!merged) return { ...request, state, head: head.sha };
    // `head.sha` may follow the branch past the merge, and the request's own ref does not.
    const found = parseAnswer(refsSchema, await call('GET', `git/refs/pull/${number}/head`), site);
    return { ...request, state: 'merged', head: [found].flat()[0]?.object.sha ?? '' };
  }

  const pages = new Map<string, Promise<string>>();

  /** The API cannot select by branch, so this reads pages until one has it. */
  async function search(branch: string, state: 'open' | 'closed'): Promise<Request[]> {
    for (let page = 1; page <= MOST_PAGES[state]; page++) {
      const query = `pulls?state=${state}&sort=recentupdate&limit=${PAGE}&page=${page}`;
      const listed = pages.get(query) ?? call('GET', query);
      pages.set(query, listed);
      const pulls = parseAnswer(v.array(pullSchema), await listed, site);
      const own = pulls.filter(({ head, base }) => head.label === branch && head.repo_id === base.repo_id);
      if (own.length === 0 && pulls.length > 0) continue;
      return Promise.all(own.map(asRequest));
    }
    return [];
  }

  return {
    async list(branch) {
      const open = await search(branch, 'open');
      return (open.length > 0 ? open : await search(branch, 'closed')).sort((a, b) => b.number - a.number);
    },
    async open({ branch, base, title, body }) {
      return parseAnswer(pullSchema, await call('POST', 'pulls', { head: branch, base, title, body }), site).html_url;
    },
    async setBody({ number }, body) {
      await call('PATCH', `pulls/${number}`, { body });
    },
  };
}
