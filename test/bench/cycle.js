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
    step('skills lint'),
    step('prose README.md'),
  ];
  printRows(`Setting up a repository of ${size} files`, sideBySide(Object.fromEntries(steps), ROUNDS));
}

/** Each round plans one task and one decision, and ends the task unworked. */
function timePlanning(size) {
  const repo = managedRepo('kernel', { size, checks: { check: 'true' } });
  sh(repo, 'kernel init --non-interactive');
  let id;
  const step = (name, rest = () => '') => [
    name,
    { run: (round) => kernelIn(repo, ...`${name} ${rest(round)}`.trim().split(' ')) },
  ];
  const addTask = () => {
    id = JSON.parse(sh(repo, 'kernel new task --title Raise --scope "src/**" --criteria Higher --json')).id;
  };
  const steps = [
    ['amend', { before: addTask, run: () => kernelIn(repo, 'amend', id, '--add-criteria', 'Tested') }],
    step('claim', () => id),
    step('release', () => '--reason Later'),
    step('graph'),
    step('close', () => `${id} --reason Needless`),
    step('new adr', (round) => `--title Rule-${round} --scope src/** --constraint Integers`),
    step('new mistake', (round) => `--what Slip-${round} --prevention Test`),
    step('review'),
  ];
  printRows(`Planning in a repository of ${size} files`, sideBySide(Object.fromEntries(steps), ROUNDS));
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
    ...Object.fromEntries([
      inWork('log Begun'),
      inWork('workspace plan --scope src/** --step Raise --checked Code --risk None'),
      inWork('workspace exec -- true'),
      inWork('ship run', change),
      inWork('workspace resume'),
      inWork('ship review --verdict approved --note Read'),
      inWork('ship seal'),
      inWork('done'),
      inWork('workspace finish --run'),
    ]),
    'git pull, which cleans up': { before: () => merge(work.branch), run: () => start(repo, 'git', ['pull', '-q']) },
    'session close': { run: () => kernelIn(repo, 'session', 'close') },
  };
  printRows(`One task in a repository of ${size} files`, sideBySide(steps, ROUNDS));
  if (sh(repo, `test -e "${work.path}" && echo left || true`)) throw new Error('The pull left the workspace.');
}

export default function cycle() {
  for (const size of [100, 10_000]) {
    timeSetUp(size);
    timePlanning(size);
    timeTask(size);
  }
}
