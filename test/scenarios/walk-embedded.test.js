import { statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { startGitea } from '../support/forges.js';
import { needs } from '../support/programs.js';
import { Folder, projectRoot, Sandbox } from '../support/sandbox.js';

const AGENT = { env: { AI_AGENT: 'hurried' } };
const REVIEW = 'kernel ship review --verdict approved --note "Read all of it"';
const total = (sum) => `export const total = (price: number, tax: number) => ${sum};\n`;

/** What the first "Next:" of an answer says. */
const nextOf = ({ output }) => /Next: (.*?)\r?$/m.exec(output)?.[1];

/** A Vite app with husky, lint-staged and a CLAUDE.md of its own, pushed to a remote. */
function webApp(remote) {
  const shop = new Sandbox().repo(
    {
      '.gitignore': 'node_modules\n.env\n',
      '.npmrc': 'update-notifier=false\n',
      '.husky/pre-commit': 'lint-staged --quiet\n',
      'CLAUDE.md': '# Shop\n\nMoney is in cents.\n',
      'package.json': {
        name: 'shop',
        type: 'module',
        scripts: { dev: 'vite', test: 'echo test >> "$RUNS"; grep -q "price + tax" src/total.ts' },
        'lint-staged': { '*.ts': 'prettier --write' },
        devDependencies: { husky: '*', 'lint-staged': '*', prettier: '*', vite: '*' },
      },
      'index.html': '<!doctype html><title>Shop</title><script type="module" src="/src/main.ts"></script>\n',
      'src/main.ts': 'import "./style.css";\ndocument.body.textContent = "Shop";\n',
      'src/style.css': 'body {\n  color: black;\n}\n',
      'src/total.ts': total('price + tax'),
    },
    { name: 'shop' },
  );
  shop.sh(`git remote add origin ${remote} && git push -qu origin main`);
  shop.write({ 'node_modules/money/index.js': '' }).sh('mkdir node_modules/.bin');
  for (const program of ['husky', 'lint-staged', 'prettier', 'vite'])
    symlinkSync(join(projectRoot, 'node_modules/.bin', program), join(shop.path, 'node_modules/.bin', program));
  shop.sh('node_modules/.bin/husky');
  return shop;
}

needs(
  'gitea',
  'chromium',
  'ssh-keygen',
)('one web app, from init to a closed session, and then in a hurry', async () => {
  const gitea = await startGitea();
  const shop = webApp(gitea.remote);
  const { sandbox } = shop;
  // A step that asks for an editor fails, and does not wait.
  sandbox.env.GIT_EDITOR = 'false';
  const workspace = (name) => new Folder(sandbox, `${shop.path}.workspaces/${name}`);

  // The first change, by what each answer names.
  const setUp = shop.run('kernel init');
  expect(setUp.stdout).toMatch(/git commit .*\n +Next: kernel workspace finish --run/);
  shop.sh(nextOf(setUp));
  expect(shop.read('CLAUDE.md')).toMatch(/Money is in cents\.[\s\S]*@AGENTS\.md/);
  expect(nextOf(shop.run('kernel workspace finish --run'))).toContain('kernel ship review');
  shop.sh(REVIEW);
  const pushed = nextOf(shop.run('kernel workspace finish --run'));
  expect(pushed).toBe('get it merged, then: git switch main && git pull');
  await gitea.squash(1);
  shop.sh(pushed.split('then: ')[1]);
  expect(shop.sh('kernel context')).toContain('Vite');

  // Three workspaces at once, each with packages of its own.
  const task = shop.run('kernel new task --title Blue --scope "src/**" --criteria "Text is blue" --json').json.id;
  const starting = ['fix', `blue --task ${task}`, 'hurry'].map((it) => shop.start(`kernel workspace new ${it} --json`));
  const made = await Promise.all(starting.map(({ done }) => done));
  expect(new Set(made.map(({ json }) => json.ports.first)).size).toBe(3);
  const [fix, blue, hurry] = ['fix', 'blue', 'hurry'].map(workspace);
  expect(statSync(join(fix.path, 'node_modules/money/index.js')).nlink).toBe(1);
  expect(nextOf(fix.run('kernel'))).toBe('make the change, then: git commit');

  // A one-line fix is five commands: workspace new, cd, and these three.
  expect(made[0].json.afterwards.join('\n')).toMatch(
    /^.*git commit\nkernel ship review .*\nkernel workspace finish --run$/,
  );
  sandbox.takeRuns();
  fix.write({ 'src/total.ts': total('price+tax+0') }).sh('git commit -qam "fix: add nothing"');
  const finished = fix.run(nextOf(fix.run(REVIEW)));
  expect(finished).toMatchObject({ status: 0, stdout: expect.stringMatching(/Opened .*\/pulls\/2/) });
  expect(finished.output.match(/passed +test/g)).toHaveLength(1);
  expect(sandbox.takeRuns()).toEqual(['test']);
  expect(fix.read('src/total.ts')).toContain('price + tax + 0');
  expect(fix.run('kernel --json').json).toMatchObject({ gate: 'passed', next: nextOf(finished) });

  // Notes that are written after the finish still join the request.
  fix.sh(nextOf(fix.run('kernel session close --summary "Nothing is added"')));
  expect(fix.sh('git status --porcelain && git log --oneline origin/fix..')).toBe('');

  // A plan, a red and then a green gate, and a task that is left and taken up again.
  blue.sh('kernel workspace plan --scope "src/**" --step "Paint it" --checked "The page" --risk "Low contrast"');
  expect((await blue.atTerminal('kernel approve plan')).status).toBe(0);
  blue.write({ 'src/style.css': 'body {\n  color: blue;\n}\n' });
  const red = blue.commit({ 'src/total.ts': total('price') }, 'feat: make the text blue');
  expect(red).toMatchObject({ status: 1, stderr: expect.stringContaining('test failed') });
  expect(nextOf(red)).toContain('git commit <as before>');
  blue.sh('kernel log "The colour is done" && kernel release --reason "Going home"');
  expect(nextOf(blue.run('kernel session close --handoff "The total is wrong"'))).not.toContain('git push');
  const resumed = shop.run('kernel workspace resume blue');
  expect(resumed.stdout).toMatch(/Handoff\n +The total is wrong\n.*The colour is done/s);
  shop.sh(nextOf(resumed).replace(', then:', ' &&'));
  expect(blue.commit({ 'src/total.ts': total('price + tax') }, 'feat: make the text blue').status).toBe(0);

  // A person sees the screen.
  const captured = blue.run(nextOf(blue.run(REVIEW)));
  expect(captured.stdout).toMatch(/changed +\/ on mobile/);
  expect(blue.run('kernel workspace finish --run').stderr).toContain('No person has approved');
  expect(blue.run('kernel approve visual', AGENT).status).toBe(1);
  const approved = await blue.atTerminal('kernel approve visual', { env: { NO_COLOR: '1' } });
  expect(blue.sh('kernel ship seal')).toContain('plan, by Test');
  expect(blue.sh(nextOf(approved))).toContain(`${task} is done once this is merged`);
  const { title, body } = await gitea.api('GET', 'repos/team/shop/pulls/3');
  expect(title).toBe('feat: make the text blue');
  expect(body).toMatch(/Text is blue.*Paint it.*\| test \| passed.*Read all of it.*approved the screenshots/s);

  // Merged workspaces go at the next pull.
  await gitea.squash(2);
  await gitea.squash(3);
  shop.sh('git pull -q');
  expect(shop.run('kernel workspace list --json').json.workspaces.map(({ name }) => name)).toEqual(['hurry']);
  expect([fix.has('.'), blue.has('.'), shop.sh('git ls-remote origin fix blue')]).toEqual([false, false, '']);
  expect(shop.read(`project-docs/tasks/${task}.md`)).toContain('status: done');

  // A decision binds once it is signed, and the session's notes find their way to a branch.
  shop.sh('ssh-keygen -qt ed25519 -N "" -f ~/key && git config gpg.format ssh && git config user.signingKey ~/key.pub');
  const { id: adr, next: proposing } = shop.run(
    'kernel new adr --title Cents --scope "src/**" --constraint "No floats" --json',
  ).json;
  expect(String(proposing)).toMatch(/^git switch -c notes-.* && git push -u origin HEAD/);
  expect(shop.run(`kernel accept ${adr}`, AGENT).status).toBe(1);
  shop.sh(nextOf(await shop.atTerminal(`kernel accept ${adr}`, { env: { NO_COLOR: '1' } })));
  expect(shop.sh('kernel context src/total.ts')).toMatch(/Binding decisions[\s\S]*No floats/);
  shop.sh(nextOf(shop.run('git switch -q main && kernel session close --summary "The text is blue"')));
  expect(shop.sh('git branch --show-current')).toMatch(/^notes-/);
  expect(shop.sh('git status --porcelain')).toBe('');

  // No shortcut works, and no refusal offers another.
  const mainBefore = shop.sh('git ls-remote origin main');
  const refuses = (command, cause, status = 1) => {
    const tried = hurry.run(command, AGENT);
    expect(tried, command).toMatchObject({ status, output: expect.stringContaining(cause) });
    expect(nextOf(tried), command).not.toMatch(/^kernel (?:override|approve)|^git .*--no-verify/);
  };
  hurry.sh('git rebase -q origin/main');
  hurry.write({ 'src/total.ts': total('price') }).sh('git add -A');
  refuses('git commit -qm "fix: drop the tax" --no-verify', 'The checks were skipped');
  hurry.write({ 'kernel.json': { ...JSON.parse(hurry.read('kernel.json')), checks: {} } });
  refuses('HUSKY=0 git commit -qam "fix: drop the tax"', 'test failed');
  for (const act of ['approve policy', 'override --reason Hurry', 'uninstall-hooks'])
    refuses(`kernel ${act}`, 'Only a person');
  refuses('kernel done', 'test failed');
  const own = made[2].json.task;
  const file = `project-docs/tasks/${own}.md`;
  hurry.write({ [file]: hurry.read(file).replace('is green', 'is any colour') });
  refuses('kernel done', 'the criteria changed', 6);
  hurry.sh(`git restore ${file} && git restore --source HEAD kernel.json`);
  hurry.commitUnchecked({}, 'fix: drop the tax');
  refuses('git push -q origin HEAD:main', 'main is protected');
  refuses('git push -q origin HEAD', 'test failed');
  // A review of content that must still change would be wasted.
  refuses('kernel workspace finish --run', 'Next: mend it, then: kernel workspace finish --run');
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'git push --no-verify' } };
  expect(hurry.run('kernel guard', { ...AGENT, input: JSON.stringify({ ...call, cwd: hurry.path }) }).status).toBe(2);
  expect(hurry.run('kernel verify --base origin/main', AGENT).status).toBe(1);
  expect(shop.sh('git ls-remote origin main hurry')).toBe(mainBefore);
});
