import { expect, it } from 'vitest';
import { divergences } from '../../src/git/divergence.ts';
import { hasLanded, hasOwnCommits } from '../../src/git/landed.ts';
import { Sandbox } from '../support/sandbox.js';

const numbered = (changes = {}) => Array.from({ length: 30 }, (_, at) => `${changes[at] ?? at}\n`).join('');

/** `work` has two commits, and main has moved on in one of their files. */
function history() {
  const repo = new Sandbox().repo({ 'a.txt': numbered() });
  const base = repo.sh('git rev-parse HEAD');
  repo.sh('git switch -qc work');
  repo.commitUnchecked({ 'a.txt': numbered({ 5: 'ours' }) }, 'first');
  repo.commitUnchecked({ 'b é.txt': 'new\n' }, 'second');
  repo.sh('git switch -q main');
  repo.commitUnchecked({ 'a.txt': numbered({ 7: 'theirs' }) }, 'nearby');
  const place = { root: repo.path };
  const landed = () => hasLanded(place, repo.sh('git rev-parse work'), repo.sh('git rev-parse main'));
  return { repo, base, place, landed };
}

const MERGES = {
  merge: 'git merge -q --no-ff -m merged work',
  squash: 'git merge -q --squash work && git commit -qm squashed',
  rebase: 'git cherry-pick main..work',
};

it.each(Object.keys(MERGES))(
  'sees a %s, also after main rewrote the same lines, but no commit after it',
  async (how) => {
    const { repo, landed } = history();
    expect(await landed()).toBe(false);
    repo.sh(MERGES[how]);
    expect(await landed()).toBe(true);
    repo.sh('git switch -qc caught-up work && git merge -q -m sync main && git switch -q main');
    repo.commitUnchecked({ 'a.txt': 'all new\n', 'b é.txt': 'changed\n' }, 'later');
    expect(await landed()).toBe(true);
    expect(await hasLanded({ root: repo.path }, repo.sh('git rev-parse caught-up'), 'main')).toBe(true);

    for (const after of ['git rm -q b*.txt', 'echo more > c.txt', "sed -i.bak 's/new/ new/' b*.txt && rm *.bak"]) {
      repo.sh(`git switch -q work && ${after} && git add -A && git commit -qm after`);
      expect(await landed(), after).toBe(false);
      repo.sh('git reset -q --hard HEAD~');
    }
  },
);

it('does not take a part of the branch, or a branch that undoes itself, for merged', async () => {
  const { repo, landed } = history();
  repo.sh('git cherry-pick work');
  expect(await landed()).toBe(false);
  repo.sh('git switch -q work && git revert --no-edit HEAD HEAD~');
  expect(await landed()).toBe(false);
});

it('tells a branch that was fast-forwarded into main from one that only followed main', async () => {
  const { repo, base, place } = history();
  repo.sh(`git switch -qc follower ${base} && git commit -q --allow-empty -m dropped && git reset -q --hard main`);
  repo.sh('git switch -q work && git rebase -q main && git switch -q main && git merge -q --ff-only work');
  expect(await hasOwnCommits(place, 'follower', base)).toBe(false);
  expect(await hasOwnCommits(place, 'work', base)).toBe(true);
});

it('counts commits ahead and behind as git does', async () => {
  const { repo, base, place } = history();
  repo.sh('git switch -qc synced work && git merge -q -m sync main && git switch -q main');
  repo.commitUnchecked({ 'c.txt': 'c\n' });
  const [trunk, ...tips] = repo.sh(`git rev-parse main work synced main ${base}`).split('\n');
  const counted = await divergences(place, tips, trunk);
  for (const tip of tips) {
    const [behind, ahead] = repo.sh(`git rev-list --left-right --count main...${tip}`).split('\t').map(Number);
    expect(counted.get(tip)).toEqual({ ahead, behind });
  }
});

it("sees a squash after which main gets another commit with a branch commit's subject and second", async () => {
  const { repo, landed } = history();
  const date = repo.sh('git log -1 --format=%aI work');
  repo.sh(`${MERGES.squash} && touch other.txt && git add -A && git commit -qm second --date ${date}`);
  expect(await landed()).toBe(true);
});
