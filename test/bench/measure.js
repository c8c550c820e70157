import { execFileSync, execSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const projectRoot = join(import.meta.dirname, '..', '..');
export const peersFolder = join(import.meta.dirname, 'peers');

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'kernel-bench-')));
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** A new folder that is removed when the benchmark ends. */
export function newFolder(files = {}) {
  const folder = fs.mkdtempSync(join(scratch, 'repo-'));
  write(folder, files);
  return folder;
}

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
}

const home = newFolder({
  '.gitconfig': '[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n',
});
const prefix = newFolder({ 'empty.cjs': '' });

/** Packs kernel and installs it as a user would, so that what is timed is what ships. */
export function installAll() {
  const npm = (cwd, ...args) => execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' }).trim();
  const install = ['install', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund'];
  const tarball = npm(projectRoot, 'pack', '--pack-destination', prefix);
  npm(prefix, ...install, '--global', '--prefix', prefix, `./${tarball}`);
  npm(peersFolder, ...install);
}

/** The same for every side: its own HOME, and no NODE_EXTRA_CA_CERTS, which slows each Node start. */
export const env = {
  PATH: [
    join(prefix, 'bin'),
    join(peersFolder, 'node_modules/.bin'),
    dirname(process.execPath),
    '/usr/bin',
    '/bin',
  ].join(delimiter),
  HOME: home,
  LANG: 'C.UTF-8',
  GIT_CONFIG_NOSYSTEM: '1',
};

/** Runs a shell command that must succeed. */
export function sh(cwd, command, options = {}) {
  return execSync(command, { cwd, env, stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 28, ...options }).trim();
}

/** Starts a program directly, so that no shell is timed with it. */
export function start(cwd, program, args, options = {}) {
  return execFileSync(program, args, { cwd, env, stdio: 'pipe', encoding: 'utf8', maxBuffer: 2 ** 28, ...options });
}

export const bareNode = { run: () => start(scratch, 'node', [join(prefix, 'empty.cjs')]) };

/**
 * Times each side's `run` in turns, so that all meet the same machine, and returns the medians in milliseconds.
 * A side's `before` is not timed. Both get the number of the round; the first round warms up and is dropped.
 */
export function sideBySide(sides, rounds = 11) {
  const times = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, { before, run }] of Object.entries(sides)) {
      before?.(round);
      const startedAt = performance.now();
      run(round);
      if (round > 0) times[name].push(performance.now() - startedAt);
    }
  }
  const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

/** Prints each side's time, with its ratio to the side named `ours`. */
export function printRows(title, medians, ours = 'kernel') {
  console.log(`\n${title}`);
  const width = Math.max(...Object.keys(medians).map((name) => name.length));
  for (const [name, time] of Object.entries(medians)) {
    const ratio = name !== ours && medians[ours] ? `  ${(time / medians[ours]).toFixed(2)}x` : '';
    console.log(`  ${name.padEnd(width)} ${time.toFixed(0).padStart(7)} ms${ratio}`);
  }
}

/** Times the sides beside a bare Node start, and prints what each takes above it. */
export function printAboveNode(title, sides, rounds) {
  const { node, ...times } = sideBySide({ ...sides, node: bareNode }, rounds);
  const above = Object.entries(times).map(([name, time]) => [name, time - node]);
  printRows(`${title}, above a bare Node start (${node.toFixed(0)} ms)`, Object.fromEntries(above));
}
