import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const scratch = mkdtempSync(join(tmpdir(), 'kernel-demo-'));
const [home, shop] = [join(scratch, 'home'), join(scratch, 'shop')];
const env = { PATH: home + delimiter + process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', TERM: process.env.TERM };

function run(command, stdio) {
  return spawnSync('sh', ['-c', command], { cwd: shop, env, stdio }).status === 0;
}

function show(remark, command, isLetThrough) {
  console.log(`\n# ${remark}\n$ ${command}`);
  if (run(command, ['ignore', 1, 1]) !== isLetThrough) throw new Error(`The demo did not go as it should: ${command}`);
}

const totalWith = (sign) =>
  writeFileSync(join(shop, 'total.js'), `exports.total = (price, tax) => price ${sign} tax;\n`);

try {
  for (const folder of [home, shop]) mkdirSync(folder);
  symlinkSync(join(import.meta.dirname, '../dist/cli/kernel.cjs'), join(home, 'kernel'));
  writeFileSync(
    join(home, '.gitconfig'),
    '[user]\nname = Demo\nemail = demo@example.com\n[init]\ndefaultBranch = main\n',
  );
  writeFileSync(join(shop, 'package.json'), '{ "scripts": { "test": "node check.js" } }\n');
  writeFileSync(
    join(shop, 'check.js'),
    "if (require('./total.js').total(10, 2) !== 12) {\n  console.error('total(10, 2) must be 12');\n  process.exit(1);\n}\n",
  );
  totalWith('- -');
  run('git init && git add -A && git commit -m "Add the total of an order"', 'ignore');
  run('git init --bare ../origin.git && git remote add origin ../origin.git && git push -u origin main', 'ignore');

  show('Set up, in a scratch repository', 'kernel install-hooks', true);
  totalWith('*');
  show('A change that breaks the test', 'git add -A && git commit -qm "Simplify the total"', false);
  show('Skipping the hooks', 'git commit --no-verify -qm "Simplify the total"', false);
  totalWith('+');
  show('Mended, with a message in another language', 'git commit -qam "Simplifica el cálculo del total"', false);
  show('Reworded: the pass is reused', 'git commit -qam "Simplify the total"', true);
  show('A push to main', 'git push -q', false);
  show('A push to a branch: nothing runs twice', 'git switch -qc simpler-total && git push -qu origin HEAD', true);
  show('The receipt', 'kernel ship seal', true);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
