import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commit, managedRepo, stageEdits } from './hook-managers.js';
import { env, newFolder, sh, write } from './measure.js';

const ROUNDS = 3;
const notes = newFolder({
  'peak.cjs':
    "process.on('exit', () => require('fs').appendFileSync(process.env.PEAKS, process.resourceUsage().maxRSS + '\\n'));",
});

/** Prints the median time of a command, and the most memory that one of kernel's processes held. */
function measure(label, repo, before, command, status = 0) {
  const PEAKS = join(notes, 'peaks');
  write(notes, { peaks: '' });
  const times = Array.from({ length: ROUNDS }, (_, round) => {
    before(round);
    const startedAt = performance.now();
    const options = {
      cwd: repo,
      env: { ...env, PEAKS, NODE_OPTIONS: `-r ${join(notes, 'peak.cjs')}` },
      maxBuffer: 2 ** 28,
    };
    const result = spawnSync('sh', ['-c', command], options);
    if (result.status !== status) throw new Error(`${command} exited with ${result.status}: ${result.stderr}`);
    return performance.now() - startedAt;
  });
  const megabytes = Math.max(...readFileSync(PEAKS, 'utf8').trim().split('\n').map(Number)) / 1024;
  console.log(
    `  ${label.padEnd(44)} ${times
      .sort((a, b) => a - b)[1]
      .toFixed(0)
      .padStart(7)} ms ${megabytes.toFixed(0).padStart(5)} MB`,
  );
}

function addCommits(repo, count, tag) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = Array.from({ length: count }, (_, number) => {
    const from = number === 0 ? 'from refs/heads/work^0\n' : '';
    const file = `M 644 inline src/history/${number % 100}.ts\n${data(`export const step = '${tag} ${number}';\n`)}`;
    return `commit refs/heads/work\ncommitter Bench <bench@example.com> 1700000000 +0000\n${data(`feat: handle the case of order ${number}`)}${from}${file}`;
  });
  sh(repo, 'git fast-import --quiet && git reset -q --hard', { input: commits.join('') });
}

function copyReceipts(repo, count) {
  const receipts = join(repo, '.git/kernel/receipts');
  const folder = join(receipts, readdirSync(receipts)[0]);
  const name = readdirSync(folder).sort().at(-1);
  for (let number = 0; number < count; number++)
    cpSync(join(folder, name), join(folder, name.replace(/^\d+/, 1e12 + number)));
}

export default function scale() {
  console.log('\nGrowth with the input: time, and peak memory');
  const repo = managedRepo('kernel', { size: 5000, checks: { check: 'true' } });
  const COMMIT = 'git commit -qm "feat: raise the version"';
  let version = 0;
  for (const count of [500, 5000])
    measure(`commit of ${count} files`, repo, () => stageEdits(repo, count, ++version), COMMIT);
  for (const count of [1000, 10_000]) {
    const before = () => {
      stageEdits(repo, 10, ++version);
      commit(repo);
      copyReceipts(repo, count);
      stageEdits(repo, 10, ++version);
    };
    measure(`commit that prunes ${count} receipts`, repo, before, COMMIT);
  }
  for (const size of [6, 50]) {
    const before = (round) => sh(repo, `yes "row ${round}" | head -c ${size}M > large.csv && git add -A`);
    measure(`refusing a ${size} MB file`, repo, before, COMMIT, 1);
  }
  sh(repo, 'git reset -q --hard && git push -q');
  for (const count of [100, 1000])
    measure(`push of ${count} commits`, repo, () => addCommits(repo, count, ++version), 'git push -q');
  for (const count of [500, 5000]) {
    measure(
      `verify of ${count} commits`,
      repo,
      () => addCommits(repo, count, ++version),
      `kernel verify --base HEAD~${count}`,
    );
  }
}
