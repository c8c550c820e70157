import { expect, it, vi } from 'vitest';
import { disguiseRemote, mockGitlab } from '../support/forges.js';
import { needs } from '../support/programs.js';
import { newWorkspace, project, teammate, traces } from '../support/workspaces.js';

const names = (repo) => repo.run('kernel workspace list --json').json.workspaces.map(({ name }) => name);

function pushed(repo, name) {
  const work = newWorkspace(repo, name);
  work.commitUnchecked({ [`${name}.js`]: 'one\n' });
  work.sh('git push -q --no-verify -u origin HEAD');
  return work;
}

function squash(forge, ...branches) {
  const merges = branches.map((name) => `git merge -q --squash origin/${name} && git commit -qm ${name}`);
  forge.sh(['git pull -q', ...merges, 'git push -q'].join(' && '));
}

it('removes what is merged, and never work that is unmerged, uncommitted or made by hand', () => {
  const repo = project({ workspace: { setup: 'echo made > made.local' } }, { 'build/icon.txt': '' });
  const forge = teammate(repo);
  const all = ['merged', 'gone', 'after', 'dirty', 'notes', 'env', 'others'];
  const work = Object.fromEntries(all.map((name) => [name, pushed(repo, name)]));
  const empty = newWorkspace(repo, 'empty');
  squash(forge, ...all.filter((name) => name !== 'gone'));
  forge.commitUnchecked({ 'merged.js': 'rewritten\n' });
  forge.sh('git push -q origin main :gone && git switch -q others');
  forge.commitUnchecked({ 'more.js': '' });
  forge.sh('git push -q');

  work.merged.write({ 'node_modules/a/index.js': '', 'dist/out.local': '' });
  work.after.commitUnchecked({ 'after.js': 'two\n' });
  work.dirty.write({ 'draft.js': 'draft\n' }).sh('git config status.showUntrackedFiles no');
  work.notes.write({ 'build/notes.local': 'mine\n' });
  work.env.sh('echo KEY=mine >> .env');
  empty.sh('git fetch -q && git merge -q --ff-only origin/main');

  const { removed, kept } = repo.run('kernel workspace clean --json').json;
  expect(
    removed.map(({ name }) => name),
    JSON.stringify(kept),
  ).toEqual(['merged', 'others']);
  expect(Object.fromEntries(kept.map(({ name, why }) => [name, why]))).toEqual({
    after: 'it has commits that are not merged',
    dirty: 'it has uncommitted changes (draft.js)',
    empty: 'it has no commits yet',
    env: 'it has ignored files that were made or edited there (.env)',
    gone: 'it has commits that are not merged',
    notes: 'it has ignored files that were made or edited there (build/notes.local)',
  });
  expect(work.merged.has('.')).toBe(false);
  expect(repo.sh('git branch --list merged others; git ls-remote origin merged')).toBe('');
  expect(repo.sh('git ls-remote origin others')).not.toBe('');
  expect(traces(repo).ports).toHaveLength(6);

  expect(repo.run('kernel workspace clean after')).toMatchObject({ status: 1, stdout: /--abandon/ });
  empty.write({ 'README.md': 'mine\n' }).sh('git update-index --skip-worktree README.md');
  expect(repo.run('kernel workspace clean empty').stdout).toContain('not to look for changes in README.md');
  empty.sh('git update-index --no-skip-worktree README.md && git checkout -q README.md');
  expect(repo.run('kernel workspace clean empty').status).toBe(0);

  work.after.write({ 'after.js': 'staged\n' }).sh('git add after.js');
  work.after.write({ 'after.js': 'edited\n', 'new.js': 'new\n', 'key.local': 'secret\n' });
  const [{ ref, files }] = repo.run('kernel workspace clean after --abandon --json').json.removed[0].kept;
  expect(work.after.has('.')).toBe(false);
  const recovered = repo.sh(`git show ${ref}^:after.js ${ref}^2:after.js ${ref}:after.js ${ref}:new.js`);
  expect(recovered).toBe('two\nstaged\nedited\nnew');
  expect(repo.sh(`git ls-tree --name-only ${ref}`)).not.toContain('key.local');
  expect(repo.sh(`cat '${files}/key.local'`)).toBe('secret');
});

it('cleans unasked after a pull and at the next new, but not under a process that works there', async () => {
  const repo = project({ checks: { test: { run: 'true' } } });
  const forge = teammate(repo);
  const before = traces(repo);
  const [one, busy] = [pushed(repo, 'one'), pushed(repo, 'busy')];
  pushed(repo, 'rebased');
  // A partly staged commit is checked in a scratch checkout.
  one.write({ 'one.js': 'two\n' }).sh('git add one.js && echo three > one.js && git commit -qm "fix: two"');
  one.sh('git checkout -q one.js && git push -q --no-verify');
  const scratches = () => repo.sh('ls "$HOME/.cache/kernel/scratch"');
  expect(scratches()).not.toBe('');
  const worker = busy.start('echo started; exec sleep 100');
  await vi.waitUntil(() => worker.printed.stdout);

  squash(forge, 'one', 'busy');
  const { stderr } = repo.run('git pull -q');
  expect(stderr).toContain('Removed the workspace one');
  expect(stderr).toContain(`sleep (pid ${worker.child.pid})`);
  expect(scratches()).toBe('');
  expect(repo.run('kernel workspace clean busy --abandon').status).toBe(1);

  squash(forge, 'rebased');
  repo.commitUnchecked({ 'local.js': '' });
  expect(repo.run('git pull -q --rebase').stderr).toContain('Removed the workspace rebased');
  expect(names(repo)).toEqual(['busy']);

  worker.signal('TERM');
  await worker.done;
  expect(newWorkspace(repo, 'busy').made.cleaned).toMatchObject([{ name: 'busy', isRemoved: true }]);
  repo.sh('kernel workspace clean busy');
  expect(traces(repo)).toEqual(before);
  expect(forge.sh('git ls-remote --heads origin')).toMatch(/^\w+\trefs\/heads\/main$/);

  // With no workspace left, a pull starts no Node.
  repo.sandbox.bin.write({ node: '#!/bin/sh\necho node >> "$RUNS"\n' }, { mode: 0o755 });
  forge.commitUnchecked({ 'last.js': '' });
  forge.sh('git push -q');
  repo.sh('git pull -q --rebase && git reset -q --hard origin/main~ && git pull -q');
  expect(repo.sandbox.takeRuns()).toEqual([]);
});

it('has doctor find and free what a hand-deleted worktree left, but keeps its unmerged branch', () => {
  const repo = project({ workspace: { database: { create: 'true', drop: 'echo dropped >> "$RUNS"' } } });
  const work = pushed(repo, 'lost');
  repo.sh(`rm -rf '${work.path}'`);
  expect(repo.sh('kernel workspace list')).toContain('gone');
  const found = repo.run('kernel doctor');
  expect(found.status).not.toBe(0);
  expect(found.stdout).toMatch(/lost its folder.*ports \d+-\d+, the database \w+, the claim on task-/);

  repo.run('kernel doctor --fix');
  expect(repo.sandbox.takeRuns()).toEqual(['dropped']);
  expect(traces(repo)).toMatchObject({ listed: [], ports: [], folders: [], worktrees: `worktree ${repo.path}` });
  expect(repo.sh('git show lost:lost.js')).toBe('one');
});

it('removes a merged workspace with a submodule, once that holds no commit of its own', () => {
  const repo = project();
  repo.sandbox.repo({}, { name: 'library' });
  const submodule = 'git -c protocol.file.allow=always submodule -q';
  const work = newWorkspace(repo, 'sub');
  work.sh(`${submodule} add '${repo.sandbox.path}/library' library`);
  work.commitUnchecked({});
  work.sh('git push -q --no-verify origin HEAD');
  squash(teammate(repo), 'sub');
  work.at('library').sh('git switch -qc mine && git commit -q --allow-empty -m mine && git switch -q main');
  expect(repo.sh('kernel workspace clean')).toContain('unpushed work in the submodule library');
  work.at('library').sh('git branch -qD mine');
  expect(repo.sh('kernel workspace clean')).toContain('Removed');
});

needs('glab')(
  'believes the forge about a squash that was edited, but not about a closed request or a later commit',
  async () => {
    const repo = project({ finish: { forge: 'gitlab' } });
    const gitlab = await mockGitlab(repo.sandbox);
    gitlab.logIn('token');
    for (const [name, state] of Object.entries({ edited: 'merged', closed: 'closed', later: 'merged' })) {
      const work = pushed(repo, name);
      const places = { source_branch: name, target_branch: 'main', source_project_id: 7, target_project_id: 7 };
      gitlab.requests.push({
        ...places,
        id: 1,
        iid: 1,
        web_url: `/${name}`,
        state,
        sha: work.sh('git rev-parse HEAD'),
      });
      if (name === 'later') work.commitUnchecked({ 'more.js': '' });
    }
    disguiseRemote(repo, gitlab.remote);
    const run = async (command) => (await repo.start(`kernel workspace ${command} --json`).done).json;
    expect((await run('list')).workspaces.map(({ request }) => request.state)).toEqual(['closed', 'merged', 'merged']);
    expect((await run('clean')).kept.map(({ name }) => name)).toEqual(['closed', 'later']);
  },
);
