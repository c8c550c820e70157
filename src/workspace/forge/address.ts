/** A repository's place on a forge. */
export interface ForgeAddress {
  /** The forge's web address, without a closing slash. */
  site: string;
  /** `owner/name`, or more parts under GitLab's groups. */
  path: string;
  /** The remote is reached over SSH, so `site` is a guess. */
  isSsh: boolean;
}

export type ForgeKind = 'github' | 'gitlab' | 'gitea' | 'bitbucket';

const SCP_LIKE = /^(?:[^@/:]+@)?([\w.-]{2,}):(?!\/\/|:)\/?(.+)$/;

/** Undefined for a remote that is a folder. A login in the URL is left out. */
export function parseRemote(remote: string): ForgeAddress | undefined {
  const text = remote.replace(SCP_LIKE, 'ssh://$1/$2');
  if (!/^(?:https?|git|ssh|git\+ssh):\/\//i.test(text) || !URL.canParse(text)) return undefined;
  const { protocol, origin, hostname, pathname } = new URL(text);
  const isSsh = !protocol.startsWith('http');
  const path = pathname.replace(/^\/+|(?:\.git)?\/*$/g, '');
  return path.includes('/') ? { site: isSsh ? `https://${hostname.toLowerCase()}` : origin, path, isSsh } : undefined;
}

/** The same repository on a forge whose web address is known, and may end in a folder. */
export function onSite(address: ForgeAddress, site: string): ForgeAddress {
  const { origin, pathname } = new URL(site);
  const folder = pathname.replace(/\/+$/, '');
  const path = `/${address.path}`.startsWith(`${folder}/`) ? address.path.slice(folder.length) : address.path;
  return { site: origin + folder, path, isSsh: false };
}

/** Whether a setting such as GITEA_HOST, with or without its scheme, names this forge. */
export function siteNamedBy(setting: string | undefined, { site, isSsh }: ForgeAddress): string | undefined {
  const own = new URL(site);
  const text = setting?.includes('://') ? setting.trim() : `${own.protocol}//${setting?.trim()}`;
  if (!setting || !URL.canParse(text)) return undefined;
  const named = new URL(text);
  // An SSH remote tells the host alone, and the setting has the rest.
  return (isSsh ? named.hostname === own.hostname : named.origin === own.origin) ? named.href : undefined;
}

/** The page on which a person opens a request by hand. */
export function compareUrl(kind: ForgeKind, { site, path }: ForgeAddress, branch: string, base: string): string {
  const [from, to] = [branch, base].map((name) => encodeURIComponent(name).replaceAll('%2F', '/'));
  const pages = {
    github: `compare/${to}...${from}?expand=1`,
    gitlab: `-/merge_requests/new?merge_request%5Bsource_branch%5D=${from}&merge_request%5Btarget_branch%5D=${to}`,
    gitea: `compare/${to}...${from}`,
    bitbucket: `pull-requests/new?source=${from}&dest=${to}`,
  };
  return `${site}/${path}/${pages[kind]}`;
}
