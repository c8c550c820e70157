import { commit, managedRepo, stageEdits } from './hook-managers.js';
import { bareNode, printRows, sideBySide, start } from './measure.js';

const PEERS = ['lefthook + commitlint', 'husky + lint-staged + commitlint', 'lefthook + grep', 'prek + grep'];

function commitFromEditor(repo) {
  start(repo, 'git', ['-c', 'core.editor=echo "feat: raise the version" >', 'commit', '-q']);
}

export function timeCommits(size, managers, rounds, commitIn = commit) {
  const sides = managers.map((manager) => {
    const repo = managedRepo(manager, { size, checks: { check: 'true' } });
    return [manager, { before: (round) => stageEdits(repo, 10, round + 1), run: () => commitIn(repo) }];
  });
  const { 'no hooks': plain, node, ...times } = sideBySide({ ...Object.fromEntries(sides), node: bareNode }, rounds);
  const costs = Object.entries(times).map(([name, time]) => [name, time - plain]);
  const title = `Cost per commit above plain git (${plain.toFixed(0)} ms): 10 staged files of ${size}, a no-op check, the message ${commitIn === commit ? 'given with -m' : 'from an editor'}`;
  printRows(title, { ...Object.fromEntries(costs), 'two bare Node starts': 2 * node });
}

export default function commitCost() {
  timeCommits(1000, ['kernel', ...PEERS, 'no hooks'], 21);
  timeCommits(1000, ['kernel', ...PEERS, 'no hooks'], 11, commitFromEditor);
}
