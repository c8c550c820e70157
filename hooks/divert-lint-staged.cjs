// The pre-commit shim has Node load this into the programs of earlier hooks. lint-staged would stash and hide unstaged
// edits in the worktree, so it is handed to kernel, which runs it on a copy.
const { existsSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { KERNEL_ROOT = '', KERNEL_CHECK } = process.env;
const [, program = '', ...args] = process.argv;

const rootOf = (path) => (existsSync(join(path, '.git')) || dirname(path) === path ? path : rootOf(dirname(path)));

// A hook's tests may run lint-staged in repositories of their own.
if (/[\\/]lint-staged(?:\.js)?$/.test(program) && !KERNEL_CHECK && rootOf(process.cwd()) === resolve(KERNEL_ROOT)) {
  const command = [join(__dirname, '../dist/hook/hook.cjs'), 'lint-staged', process.cwd(), program, ...args];
  const { status } = require('node:child_process').spawnSync(process.execPath, command, {
    cwd: KERNEL_ROOT,
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}
