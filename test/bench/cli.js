import { managedRepo, stageEdits } from './hook-managers.js';
import { printAboveNode, sh, start } from './measure.js';

export default function cli() {
  for (const size of [1000, 50_000]) {
    const repo = managedRepo('kernel', { size, checks: { types: 'true', lint: 'true', test: 'true' } });
    stageEdits(repo, 10, 1);
    sh(repo, 'git commit -qm "feat: raise the version"');
    const commands = ['--help', 'classify', 'ship status'].map((line) => [
      line,
      { run: () => start(repo, 'kernel', line.split(' ')) },
    ]);
    printAboveNode(`Commands on a branch of a repository of ${size} files`, Object.fromEntries(commands));
  }
}
