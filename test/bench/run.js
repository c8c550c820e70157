import { execSync } from 'node:child_process';
import { cpus } from 'node:os';
import { installAll } from './measure.js';

const BENCHMARKS = [
  'commit',
  'large-repo',
  'real-checks',
  'scale',
  'rules',
  'cli',
  'cycle',
  'visual',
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

installAll();
console.log(
  `Node ${process.versions.node}, ${execSync('git version').toString().trim()}, ${cpus().length} x ${cpus()[0].model}`,
);
for (const name of wanted.length > 0 ? wanted : BENCHMARKS) await (await import(`./${name}.js`)).default();
