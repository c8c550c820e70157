import { describeChange } from '../../src/git/change.ts';
import { nextParents, openRepo } from '../../src/git/repo.ts';
import { parseConfig } from '../../src/project/parse-config.ts';
import { checkDiff } from '../../src/rules/diff-check.ts';
import { checkRules } from '../../src/rules/rules-check.ts';
import { Sandbox } from '../support/sandbox.js';

/** What is staged, or with `since` the commits from that revision to HEAD. */
export async function subjectOf(folder, config = {}, { since } = {}) {
  const repo = await openRepo(folder.path);
  const change = await describeChange(repo, {
    tree: folder.sh('git write-tree'),
    bases: since ? [folder.sh(`git rev-parse ${since}`)] : nextParents(repo),
    commits: since ? folder.sh(`git rev-list ${since}..HEAD`).split('\n') : [],
    tip: repo.head,
    branch: repo.branch,
  });
  const stage = since ? 'push' : 'commit';
  const trunk = { remote: 'origin', branch: 'main' };
  return { repo, trunk, change, stage, config: parseConfig(JSON.stringify(config)), wholeBranch: async () => change };
}

/** A repository that has committed `before` and staged `files`. */
export function staging(files, before = {}) {
  const repo = new Sandbox().repo(before);
  repo.write(files).sh('git add -A');
  return repo;
}

export const diffOf = async (folder, config, range) => checkDiff(await subjectOf(folder, config, range));
export const rulesOf = async (folder, rule, range) => checkRules(await subjectOf(folder, { rules: [rule] }, range));

export const places = (findings) => findings.map(({ path, line }) => (line ? `${path}:${line}` : path)).sort();

export const numbered = (count, word = 'line') => Array.from({ length: count }, (_, n) => `${word} ${n}\n`).join('');
