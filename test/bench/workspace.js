import { join } from 'node:path';
import { newFolder, printAboveNode, printRows, sh, sideBySide, start, write } from './measure.js';

const FILES = 1000;
const LISTED = 10;

function project() {
  const repo = join(newFolder(), 'shop');
  const sources = Array.from({ length: FILES }, (_, at) => [`src/${at % 40}/${at}.js`, `export default ${at};\n`]);
  write(repo, { ...Object.fromEntries(sources), 'kernel.json': {}, '.gitignore': '.env\n', '.env': 'PORT=3000\n' });
  sh(repo, 'git init -q && git add -A && git commit -qm "chore: start" && git init -q --bare ../shop.git');
  sh(repo, 'git remote add origin "$PWD/../shop.git" && git push -qu origin main && kernel install-hooks');
  return repo;
}

function addWorkspaces(repo) {
  const made = Array.from({ length: LISTED }, (_, at) =>
    JSON.parse(sh(repo, `kernel workspace new task-${at} --json`)),
  );
  for (const { path, name } of made) sh(path, `echo > ${name}.js && git add -A && git commit -qm "feat: add a file"`);
}

function timeNew(title, repo, plain) {
  const medians = sideBySide({
    kernel: {
      before: (round) => round > 0 && sh(repo, 'kernel workspace clean timed'),
      run: () => start(repo, 'kernel', ['workspace', 'new', 'timed', '--no-setup']),
    },
    git: {
      before: (round) => round > 0 && sh(plain, 'git worktree remove ../timed && git branch -qD timed'),
      run() {
        start(plain, 'git', ['fetch', 'origin']);
        start(plain, 'git', ['worktree', 'add', '--no-track', '-b', 'timed', '../timed', 'origin/main']);
      },
    },
  });
  sh(repo, 'kernel workspace clean timed');
  sh(plain, 'git worktree remove ../timed && git branch -qD timed');
  printRows(title, medians);
  console.log(`  ${(medians.kernel - medians.git).toFixed(0)} ms above git fetch and git worktree add (at most 200)`);
}

export default function benchmarkWorkspaces() {
  const [repo, plain] = [project(), project()];
  timeNew(`workspace new --no-setup, ${FILES} files`, repo, plain);

  addWorkspaces(repo);
  printAboveNode(`${LISTED} workspaces`, {
    'workspace list': { run: () => start(repo, 'kernel', ['workspace', 'list']) },
  });

  timeNew(`workspace new --no-setup, beside ${LISTED} unmerged workspaces`, repo, plain);
}
