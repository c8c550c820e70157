import { describe, expect, it } from 'vitest';
import { compareUrl, onSite, parseRemote, siteNamedBy } from '../../../src/workspace/forge/address.ts';

describe("a remote's place on a forge", () => {
  it.each([
    ['git@GitHub.com:team/shop.git', 'https://github.com', 'team/shop'],
    ['ssh://git@code.test:2222/team/web/shop.git/', 'https://code.test', 'team/web/shop'],
    ['https://me:secret@code.test:8443/team/shop', 'https://code.test:8443', 'team/shop'],
    ['https://github.com@code.test/team/shop.git', 'https://code.test', 'team/shop'],
  ])('reads %s', (remote, site, path) => {
    expect(parseRemote(remote)).toMatchObject({ site, path });
  });

  it.each([
    '/srv/git/shop.git',
    '../shop.git',
    'file:///srv/git/shop',
    'C:/repos/shop',
    'host:shop.git',
    'ext::sh a/b',
  ])('finds none in %s', (remote) => expect(parseRemote(remote)).toBeUndefined());

  it('takes a setting for this host only where scheme, name and port agree', () => {
    const names = (setting, remote) => siteNamedBy(setting, parseRemote(remote)) !== undefined;
    for (const setting of ['code.test', ' Code.Test ', 'https://code.test/', 'https://code.test:443']) {
      expect(names(setting, 'https://code.test/a/b')).toBe(true);
    }
    for (const setting of [undefined, '', 'test', 'code.test:3000', 'code.test.other.test', 'http://code.test']) {
      expect(names(setting, 'https://code.test/a/b')).toBe(false);
    }
    expect(names('https://code.test', 'http://code.test/a/b')).toBe(false);
    expect(names('http://code.test:3000', 'git@code.test:a/b')).toBe(true);
  });

  it("gives each forge's page for a new request", () => {
    const address = onSite(parseRemote('https://code.test/git/team/shop.git'), 'https://code.test/git/');
    const pages = ['github', 'gitlab', 'bitbucket'].map((kind) => compareUrl(kind, address, 'a/b&c', 'main'));
    expect(pages.map((page) => page.replace('https://code.test/git/team/shop/', ''))).toEqual([
      'compare/main...a/b%26c?expand=1',
      '-/merge_requests/new?merge_request%5Bsource_branch%5D=a/b%26c&merge_request%5Btarget_branch%5D=main',
      'pull-requests/new?source=a/b%26c&dest=main',
    ]);
  });
});
