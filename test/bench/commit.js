import { commit, managedRepo, stageEdits } from './hook-managers.js';
import { bareNode, printRows, sideBySide } from './measure.js';

const PEERS = ['lefthook + commitlint', 'husky + lint-staged + commitlint', 'lefthook + grep', 'prek + grep'];

export function timeCommits(size, managers, rounds) {
  const sides = managers.map((manager) => {
    const repo = managedRepo(manager, { size, checks: { check: 'true' } });
    return [manager, { before: (round) => stageEdits(repo, 10, round + 1), run: () => commit(repo) }];
  });
  const { 'no hooks': plain, node, ...times } = sideBySide({ ...Object.fromEntries(sides), node: bareNode }, rounds);
  const costs = Object.entries(times).map(([name, time]) => [name, time - plain]);
  const title = `Cost per commit above plain git (${plain.toFixed(0)} ms): 10 staged files of ${size}, a no-op check, message checks`;
  printRows(title, { ...Object.fromEntries(costs), 'two bare Node starts': 2 * node });
}

export default function commitCost() {
  timeCommits(1000, ['kernel', ...PEERS, 'no hooks'], 21);
}
