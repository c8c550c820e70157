import { managedRepo, stageEdits } from './hook-managers.js';
import { newFolder, printRows, sh, sideBySide, start } from './measure.js';

const ROUNDS = 5;

function kernelIn(folder, ...args) {
  return start(folder, 'kernel', args);
}

function timeSetUp(size) {
  const origin = managedRepo('no hooks', { size, checks: {} });
  let clone;
  const cloneAgain = () => {
    clone = newFolder();
    sh(clone, `git clone -q "${origin}" .`);
  };
  const step = (line, before) => [line, { before, run: () => kernelIn(clone, ...line.split(' ')) }];
  const steps = [
    step('install-hooks', cloneAgain),
    step('uninstall-hooks'),
    step('init --non-interactive', cloneAgain),
    step('doctor'),
    step('docs generate'),
    step('skills list'),
    step('prose README.md'),
  ];
  printRows(`Setting up a repository of ${size} files`, sideBySide(Object.fromEntries(steps), ROUNDS));
}

/** Each round takes one task from its record to the pull that removes its workspace. */
function timeTask(size) {
  const repo = managedRepo('kernel', { size, checks: { check: 'true' } });
  const merge = (branch) => sh(repo, `git -C "$(git remote get-url origin)" branch -f main ${branch}`);
  sh(repo, 'kernel init --non-interactive && git add -A && git commit -qm "chore: add the docs home" && git push -q');
  merge('work');
  sh(repo, 'git switch -q main && git pull -q origin main && git branch -qu origin/main');

  let [task, work] = [];
  const answer = (...args) => JSON.parse(kernelIn(repo, ...args, '--json'));
  const inWork = (line, before) => [line, { before, run: () => kernelIn(work.path, ...line.split(' ')) }];
  const change = (round) => {
    stageEdits(work.path, 10, round + 1);
    sh(work.path, 'git commit -qm "feat: raise the version"');
  };
  const steps = {
    'new task': {
      run(round) {
        task = answer('new', 'task', '--title', `Raise to ${round}`, '--scope', 'src/**', '--criteria', 'It is higher');
      },
    },
    'workspace new': {
      run(round) {
        work = answer('workspace', 'new', `raise-${round}`, '--task', task.id);
      },
    },
    ...Object.fromEntries([inWork('log Begun'), inWork('ship run', change), inWork('workspace finish --run')]),
    'git pull, which cleans up': { before: () => merge(work.branch), run: () => start(repo, 'git', ['pull', '-q']) },
    'session close': { run: () => kernelIn(repo, 'session', 'close') },
  };
  printRows(`One task in a repository of ${size} files`, sideBySide(steps, ROUNDS));
  if (sh(repo, `test -e "${work.path}" && echo left || true`)) throw new Error('The pull left the workspace.');
}

export default function cycle() {
  for (const size of [100, 10_000]) {
    timeSetUp(size);
    timeTask(size);
  }
}
