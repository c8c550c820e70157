import { timeCommits } from './commit.js';
import { commit, managedRepo, sourceFile, sourceText, stageEdits } from './hook-managers.js';
import { printRows, sideBySide, write } from './measure.js';

function timePartlyStaged(size) {
  const sides = ['kernel', 'husky + lint-staged'].map((manager) => {
    const repo = managedRepo(manager, { size, checks: { check: 'true' } });
    const before = (round) => {
      stageEdits(repo, 10, round + 1);
      write(repo, { [sourceFile(0)]: `${sourceText(0, round + 1)}export const unstaged = true;\n` });
    };
    return [manager, { before, run: () => commit(repo) }];
  });
  printRows(`A partly staged commit, warm scratch checkout, ${size} files`, sideBySide(Object.fromEntries(sides), 9));
}

export default function largeRepo() {
  timeCommits(50_000, ['kernel', 'lefthook + grep', 'lefthook + commitlint', 'no hooks'], 9);
  for (const size of [1000, 50_000]) timePartlyStaged(size);
}
