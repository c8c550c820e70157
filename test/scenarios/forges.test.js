import { describe, expect, it } from 'vitest';
import { disguiseRemote, mockGithub, mockGitlab } from '../support/forges.js';
import { needs } from '../support/programs.js';
import { gatedRepo } from '../support/sandbox.js';

const SUBJECT = 'feat: show $(prices) in "euros" --now';

function repoWithWork(config) {
  const repo = gatedRepo({ checks: { test: { run: 'true' } }, ...config });
  repo.commitUnchecked({ 'a.js': '1\n' }, SUBJECT);
  return repo;
}

const finish = (repo, env) => repo.start('kernel workspace finish --run --json', { env }).done;

describe('GitHub, through the real gh', () => {
  needs('gh')('opens a request, updates its own part of it, and sees that it was merged', async () => {
    const repo = repoWithWork();
    const github = await mockGithub(repo.sandbox);
    disguiseRemote(repo, github.remote);

    const forAnotherHost = { GH_HOST: 'other.test', GH_ENTERPRISE_TOKEN: 'theirs', GH_TOKEN: 'public' };
    repo.sandbox.home.write({ '.config/gh/hosts.yml': 'forge.test:\n  user: team\n  oauth_token: stored\n' });
    expect((await finish(repo, forAnotherHost)).json).toMatchObject({ url: 'https://forge.test/team/shop/pull/1' });
    expect(new Set(github.calls.map(({ url, token }) => `${url.host} ${token}`))).toEqual(
      new Set(['forge.test token stored']),
    );
    const [pull] = github.requests;
    expect(pull).toMatchObject({ title: SUBJECT, headRefName: 'work', baseRefName: 'main' });
    expect(pull.body).toContain('| test | passed | true | 0 |');

    const first = repo.sh('git rev-parse HEAD');
    pull.body = `Look at the header.\r\n${pull.body}\r\nThanks.`;
    github.requests.push({ ...pull, number: 2, isCrossRepository: true, headRepositoryOwner: { login: 'stranger' } });
    const second = repo.commitUnchecked({ 'a.js': '2\n' });
    const env = { GH_HOST: 'forge.test', GH_ENTERPRISE_TOKEN: 'ours' };
    expect((await finish(repo, env)).json.repos).toMatchObject([{ outcome: 'updated', url: pull.url }]);
    expect(github.calls.at(-1).token).toBe('token ours');
    expect(pull.body).toMatch(new RegExp(`^Look at the header\\..*${second}.*Thanks\\.$`, 's'));
    expect(pull.body).not.toContain(first);

    Object.assign(pull, { state: 'MERGED', headRefOid: second });
    repo.sh('git push -q origin :work');
    expect((await finish(repo)).json.repos).toMatchObject([{ outcome: 'already merged', url: pull.url }]);
    expect(repo.sh('git ls-remote origin work')).toBe('');
    repo.commitUnchecked({ 'a.js': 'after the merge\n' });
    expect((await finish(repo)).json.url).toBe('https://forge.test/team/shop/pull/3');
  });

  needs('gh')('tells doctor whether the default branch is protected', async () => {
    const repo = gatedRepo();
    const github = await mockGithub(repo.sandbox);
    disguiseRemote(repo, github.remote);
    const doctor = (GH_HOST) => repo.start('kernel doctor', { env: { GH_HOST, GH_ENTERPRISE_TOKEN: 'ours' } }).done;

    expect((await doctor(undefined)).stdout).toContain('cannot tell whether main is protected');
    expect((await doctor('other.test')).stdout).toContain('cannot tell whether main is protected');
    expect(github.calls).toEqual([]);
    const open = await doctor('forge.test');
    expect(open.stdout).toContain('main is not protected on the forge');
    expect(open.status).not.toBe(0);
    github.isProtected = true;
    expect(await doctor('forge.test')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('main is protected'),
    });
  });
});

describe('GitLab, through the real glab', () => {
  needs('glab')("opens and updates a request, and keeps gitlab.com's token from another host", async () => {
    const repo = repoWithWork({ finish: { forge: 'GitLab' } });
    const gitlab = await mockGitlab(repo.sandbox);
    disguiseRemote(repo, gitlab.remote);

    const unnamed = { GITLAB_TOKEN: 'for-gitlab-com' };
    expect((await finish(repo, unnamed)).json.repos).toMatchObject([
      { outcome: 'pushed', url: expect.stringContaining('/team/web/shop/-/merge_requests/new?') },
    ]);
    expect(gitlab.calls).toEqual([]);

    const opened = await finish(repo, { GITLAB_HOST: gitlab.host, GITLAB_TOKEN: 'ours' });
    expect(opened.json).toMatchObject({ url: `http://${gitlab.host}/team/web/shop/-/merge_requests/1` });
    expect(gitlab.requests).toMatchObject([{ title: SUBJECT, source_branch: 'work', target_branch: 'main' }]);

    gitlab.logIn('stored');
    const second = repo.commitUnchecked({ 'a.js': '2\n' });
    expect((await finish(repo, unnamed)).json.repos).toMatchObject([{ outcome: 'updated' }]);
    expect(gitlab.requests).toMatchObject([{ description: expect.stringContaining(second) }]);
    expect(new Set(gitlab.calls.map(({ token }) => token))).toEqual(new Set(['ours', 'stored']));
  });
});

it('pushes, prints the compare URL and succeeds where it has no way to open a request', () => {
  const repo = repoWithWork({ finish: { forge: 'forgejo', url: 'https://code.test/git/' } });
  disguiseRemote(repo, 'git@ssh.code.test:team/shop.git');
  const printed = repo.sh("git branch -m 'fix/#1+ñ' && kernel workspace finish --run");
  expect(printed).toContain('https://code.test/git/team/shop/compare/main...fix/%231%2B%C3%B1');
  expect(printed).toContain('GITEA_TOKEN');
  expect(repo.sh('git ls-remote origin')).toContain('refs/heads/fix/#1+ñ');
});
