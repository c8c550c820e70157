import { spawn, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const projectRoot = join(import.meta.dirname, '..', '..');
export const kernelEntry = join(projectRoot, 'dist/cli/kernel.cjs');

const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** The command that runs this one on a real pseudo-terminal. */
export function onTerminal(command) {
  return process.platform === 'darwin'
    ? `script -q /dev/null sh -c ${quote(command)}`
    : `script -qec ${quote(command)} /dev/null`;
}

function outcome(status, stdout, stderr) {
  return {
    status,
    stdout,
    stderr,
    output: stdout + stderr,
    get json() {
      return JSON.parse(stdout);
    },
  };
}

/** A folder in a sandbox, in which tests write files and run real commands. */
export class Folder {
  constructor(sandbox, path) {
    this.sandbox = sandbox;
    this.path = path;
  }

  /** Objects are written as JSON. */
  write(files, options) {
    for (const [name, content] of Object.entries(files)) {
      const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
      fs.mkdirSync(dirname(join(this.path, name)), { recursive: true });
      fs.writeFileSync(join(this.path, name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`, options);
    }
    return this;
  }

  read(name) {
    return fs.readFileSync(join(this.path, name), 'utf8');
  }

  has(name) {
    return fs.existsSync(join(this.path, name));
  }

  at(name) {
    return new Folder(this.sandbox, join(this.path, name));
  }

  /** Runs a shell command with no controlling terminal, and returns how it went. */
  run(command, { env, input } = {}) {
    const options = { cwd: this.path, env: { ...this.sandbox.env, ...env }, input, encoding: 'utf8', detached: true };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', command], { ...options, maxBuffer: 2 ** 28 });
    return outcome(status, stdout, stderr);
  }

  /** Runs a command that must succeed, and returns its trimmed stdout. */
  sh(command, options) {
    const { status, stdout, output } = this.run(command, options);
    if (status !== 0) throw new Error(`${command} exited with ${status}:\n${output}`);
    return stdout.trim();
  }

  /** Starts a command in a process group of its own; `done` resolves to how it went. */
  start(command, { env } = {}) {
    const child = spawn('sh', ['-c', command], {
      cwd: this.path,
      env: { ...this.sandbox.env, ...env },
      detached: true,
    });
    const printed = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        printed[name] += text;
      });
    }
    const done = new Promise((resolve) => {
      child.on('close', (status) => resolve(outcome(status, printed.stdout, printed.stderr)));
    });
    const signal = (name) => spawnSync('kill', ['-s', name, '--', `-${child.pid}`]);
    onTestFinished(() => void (child.exitCode === null && child.signalCode === null && signal('KILL')));
    return { child, done, signal, printed };
  }

  /** Runs a command on a real pseudo-terminal, and types the answer at each request for a yes. */
  atTerminal(command, { answer = 'yes', env } = {}) {
    const { child, done } = this.start(onTerminal(command), { env });
    child.stdout.on('data', (text) => text.includes('Type yes') && child.stdin.write(`${answer}\n`));
    return done;
  }

  /** Writes the files, stages everything and tries to commit. */
  commit(files, message = 'chore: change the files') {
    return this.write(files).run(`git add -A && git commit -q -m ${quote(message)}`);
  }

  /** The same, with every hook out of the way: for history that the gate did not see. */
  commitUnchecked(files, message = 'chore: change the files') {
    this.write(files).sh(`git add -A && git -c core.hooksPath=/dev/null commit -q --allow-empty -m ${quote(message)}`);
    return this.sh('git rev-parse HEAD');
  }

  worktree(branch) {
    const linked = this.sandbox.folder(`worktree-${branch.replaceAll('/', '-')}`);
    this.sh(`git worktree add -q --no-track -b ${branch} ${quote(linked.path)}`);
    return linked;
  }
}

/** A temporary HOME with `kernel` on PATH and none of this machine's settings. It is removed after the test. */
export class Sandbox {
  constructor() {
    this.path = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'kernel-test-')));
    onTestFinished(() => fs.rmSync(this.path, { recursive: true, force: true, maxRetries: 5 }));
    this.home = this.folder('home').write({
      '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
    });
    this.bin = this.folder('bin');
    fs.symlinkSync(kernelEntry, join(this.bin.path, 'kernel'));
    const machinePath = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
    this.env = {
      PATH: [this.bin.path, dirname(process.execPath), ...machinePath].join(delimiter),
      HOME: this.home.path,
      GIT_CONFIG_NOSYSTEM: '1',
      LANG: 'C.UTF-8',
      TERM: 'xterm',
      KERNEL_DEBUG: '1',
      // Checks append their name to $RUNS, so that a test can tell what really ran.
      RUNS: join(this.path, 'runs'),
    };
    fs.writeFileSync(this.env.RUNS, '');
  }

  folder(name) {
    fs.mkdirSync(join(this.path, name), { recursive: true });
    return new Folder(this, join(this.path, name));
  }

  /** The lines that checks appended to $RUNS since the last call. */
  takeRuns() {
    const runs = fs.readFileSync(this.env.RUNS, 'utf8').split('\n').filter(Boolean);
    fs.writeFileSync(this.env.RUNS, '');
    return runs;
  }

  /** A repository with one commit on main. With `remote`, that commit is pushed to a bare `origin`. */
  repo(files = {}, { name = 'repo', remote = false } = {}) {
    const repo = this.folder(name);
    repo.sh('git init -q');
    repo.commitUnchecked({ 'README.md': '# Sample\n', ...files }, 'chore: start the project');
    if (remote)
      repo.sh(
        `git init -q --bare ../${name}.git && git remote add origin "$PWD/../${name}.git" && git push -qu origin main`,
      );
    return repo;
  }
}

/** A repository with this kernel.json on a pushed main, the hooks installed, and the branch `work` checked out. */
export function gatedRepo(config = {}, files = {}, { linked = false } = {}) {
  const repo = new Sandbox().repo({ 'kernel.json': config, ...files }, { remote: true });
  repo.sh('kernel install-hooks');
  if (linked) return repo.worktree('work');
  repo.sh('git switch -qc work');
  return repo;
}

/** For `describe.each`: the two kinds of checkout in which every promise must hold. */
export const checkouts = [
  { checkout: 'main checkout', linked: false },
  { checkout: 'linked worktree', linked: true },
];

/** A check that notes its run in $RUNS, then runs the command. */
export function counted(name, command = 'true', rest = {}) {
  return { run: `echo ${name} >> "$RUNS"; ${command}`, ...rest };
}
