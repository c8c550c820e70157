import { execSync } from 'node:child_process';
import { cpus } from 'node:os';
import { peersFolder } from './measure.js';

const BENCHMARKS = [
  'commit',
  'large-repo',
  'real-checks',
  'scale',
  'cli',
  'docs',
  'ledger',
  'workspace',
  'guard',
  'usage',
];

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !BENCHMARKS.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". The choices are: ${BENCHMARKS.join(', ')}.`);
  process.exit(2);
}

await import('../../scripts/prepare.js');
execSync('npm install --ignore-scripts --prefer-offline --no-audit --no-fund', { cwd: peersFolder, stdio: 'ignore' });
console.log(
  `Node ${process.versions.node}, ${execSync('git version').toString().trim()}, ${cpus().length} x ${cpus()[0].model}`,
);
for (const name of wanted.length > 0 ? wanted : BENCHMARKS) await (await import(`./${name}.js`)).default();
