import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { needs } from '../support/programs.js';
import { gatedRepo, Sandbox } from '../support/sandbox.js';
import { newWorkspace, project, teammate, traces } from '../support/workspaces.js';

const PATIENTLY = { timeout: 60_000 };

it('starts from the fresh default branch, with its own ports and env file, hooks, setup and a task', async () => {
  const values = { SITE: 'http://localhost:{PORT}/{name}' };
  const workspace = { setup: 'echo "$PORT $SECRET" > ready.local', ports: ['PORT', 'DEBUG_PORT'], values };
  const repo = project({ workspace, checks: { test: { run: '! test -f broken.js' } } });
  repo.write({ '.env': '# mine\r\nSECRET="a b"\r\nexport PORT=3000 # web\r\nCOMPOSE_PROJECT_NAME=shop\r\n' });
  const other = teammate(repo);
  const fresh = other.commitUnchecked({ 'new.js': '' });
  other.sh('git push -q');

  const work = newWorkspace(repo.at('.'), 'login');
  const { first, last } = work.made.ports;
  expect(work.made).toMatchObject({ name: 'login', branch: 'login', task: expect.stringMatching(/^task-/) });
  expect(work.sh('git rev-parse HEAD')).toBe(fresh);
  expect(work.run('git rev-parse @{upstream}').status).not.toBe(0);
  expect(work.read('.env').replace(/repo-login-\w+/, 'OWN')).toBe(
    `# mine\r\nSECRET="a b"\r\nexport PORT=${first} # web\r\nCOMPOSE_PROJECT_NAME=OWN\r\n` +
      `DEBUG_PORT=${first + 1}\r\nSITE=http://localhost:${first}/login\r\n`,
  );
  expect(statSync(join(work.path, '.env')).mode & 0o777).toBe(0o600);
  expect(work.read('ready.local')).toBe(`${first} a b\n`);
  expect(work.sh('git status --porcelain')).toBe('');

  const ran = repo.run(`kernel workspace exec login -- sh -c 'echo "$PORT $PWD $0"; exit 3' '$(x) y'`);
  expect(ran).toMatchObject({ status: 3, stdout: `${first} ${work.path} $(x) y\n` });
  expect(work.run('kernel workspace exec -- "npm run dev"')).toMatchObject({ status: 9, stderr: /sh -c/ });

  expect(work.commit({ 'broken.js': '' }).status).toBe(1);
  work.sh('kernel log "the form posts twice"');
  const [listed] = repo.run('kernel workspace list --json').json.workspaces;
  expect(listed).toMatchObject({ name: 'login', dirty: true, ahead: 0, gate: 'red', red: ['test'], request: null });
  const resumed = repo.sh('kernel workspace resume login');
  for (const fact of [work.path, 'the form posts twice', 'failed  test', 'broken.js', 'Next: cd ']) {
    expect(resumed).toContain(fact);
  }
  work.sh('git mv broken.js fine.js && git commit -qm "feat: add it"');
  expect(work.run('kernel workspace resume --json').json.next).toBe('kernel workspace finish --run');
  work.sh('kernel ship seal');
  expect(repo.sh('kernel workspace list')).toMatch(new RegExp(`login +login +${first}-${last} +clean +1 +0 +sealed`));

  // Another project on this machine, with no set-up at all, while a stranger listens in the next range.
  const stranger = createServer().listen(last + 4, '127.0.0.1');
  onTestFinished(() => void stranger.close());
  await once(stranger, 'listening');
  const bare = repo.sandbox.repo({}, { name: 'bare' }).write({ '.env/pyvenv.cfg': '' });
  const plain = newWorkspace(bare, 'login');
  expect([first, last + 1]).not.toContain(plain.made.ports.first);
  expect(plain.sh('git status --porcelain')).toBe('');
  const refused = plain.commit({ 'a.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n' });
  expect(refused.status).toBe(1);
  expect(refused.stderr).not.toContain('approve policy');
});

it('gives ten that start at once disjoint ports, and one name to only one', async () => {
  const repo = project();
  const names = [...Array.from({ length: 10 }, (_, at) => `task-${at}`), 'task-0'];
  const results = await Promise.all(
    names.map((name) => repo.start(`KERNEL_AGENT=one kernel workspace new ${name} --json`).done),
  );
  expect(results.map(({ status }) => status).sort()).toEqual([...Array(10).fill(0), 4]);
  const made = results.filter(({ status }) => status === 0).map(({ json }) => json);
  const ports = made.flatMap(({ ports }) =>
    Array.from({ length: ports.last - ports.first + 1 }, (_, at) => ports.first + at),
  );
  expect(new Set(ports).size).toBe(100);
  expect(new Set(made.map(({ task }) => task)).size).toBe(10);
  expect(traces(repo).listed).toHaveLength(10);
});

it('leaves nothing behind after a bad name, a failed setup, Ctrl-C or a kill', async () => {
  const database = {
    create: 'echo "create $KERNEL_DATABASE" >> "$RUNS"',
    drop: 'echo "drop $KERNEL_DATABASE" >> "$RUNS"',
  };
  const setup =
    'if [ -n "$SLOW" ]; then touch "$SLOW"; sleep 60; fi; mkdir -p node_modules/half; touch node_modules/half/a.js; echo "no such package"; exit 7';
  const repo = project({ docs: 'project-docs', workspace: { setup, database } });
  repo.sh('git branch taken');
  const before = traces(repo);
  const expectNothing = () => {
    const runs = repo.sandbox.takeRuns();
    expect(runs).toEqual([runs[0], runs[0].replace('create', 'drop')]);
    expect(traces(repo)).toEqual(before);
  };

  for (const name of ['../up', "'a b'", 'main', 'a.lock', "'$(x)'", 'x'.repeat(51)]) {
    expect(repo.run(`kernel workspace new ${name}`).status, name).toBe(2);
  }
  expect(repo.run('kernel workspace new feat/Login').stderr).toContain('new feat-login --branch feat/Login');
  expect(repo.run('kernel workspace new TAKEN').status).toBe(4);
  expect(repo.run('kernel workspace new a --task nothing').status).toBe(2);

  const failed = repo.run('kernel workspace new a');
  expect(failed.status).toBe(1);
  expect(failed.stderr).toMatch(/exit code 7[\s\S]*no such package/);
  expectNothing();

  const stopped = async (signal) => {
    const started = repo.start('exec kernel workspace new a', { env: { SLOW: join(repo.sandbox.path, signal) } });
    await vi.waitUntil(() => repo.has(`../${signal}`), PATIENTLY);
    started.signal(signal);
    return started.done;
  };
  expect((await stopped('INT')).status).toBe(130);
  expectNothing();
  await stopped('KILL');
  expect(repo.run('kernel doctor --fix').stdout).toContain('never completed');
  expectNothing();

  // A database that can be neither made nor dropped is named, and dropped once that is mended.
  const config = repo.read('kernel.json');
  repo.write({ 'kernel.json': { workspace: { database: { create: `${database.create}; false`, drop: 'false' } } } });
  const [, halfMade] = /database (\w+) may be half made/.exec(repo.run('kernel workspace new a').stderr);
  expect(repo.run('kernel doctor').stdout).toContain(`half-made database ${halfMade}`);
  expect(repo.sh('kernel workspace clean')).toContain(`Kept the half-made database ${halfMade}`);
  expect(repo.write({ 'kernel.json': config }).sh('kernel workspace clean')).toContain('Dropped');
  expectNothing();

  // The task's file is no work until somebody writes in it.
  const fresh = newWorkspace(repo, 'a --no-setup');
  const file = `project-docs/tasks/${fresh.made.task}.md`;
  const blank = fresh.read(file);
  expect(repo.run('kernel workspace list --json').json.workspaces).toMatchObject([{ dirty: false }]);
  fresh.write({ [file]: `${blank}My notes\n` });
  expect(repo.run('kernel workspace clean a').stdout).toContain(`uncommitted changes (${file})`);
  fresh.write({ [file]: blank });
  expect(repo.sh('kernel workspace clean a')).toContain('it held no work');
  expect([traces(repo), repo.sandbox.takeRuns()]).toEqual([before, []]);
});

it('takes along the commits, staged, edited and new files of main, also offline, and none where it fails', () => {
  const repo = project({ workspace: { setup: 'test -z "$FAIL"' } }, { 'a.txt': 'a\n', 'gone.txt': 'g\n' });
  const pushed = repo.sh('git rev-parse HEAD');
  const local = repo.commitUnchecked({ 'early.txt': 'e\n' });
  repo.write({ 'a.txt': 'staged\n' }).sh('git add a.txt && rm gone.txt && mv ../repo.git ../away.git');
  repo.write({ 'a.txt': 'edited\n', 'new dir/é.bin': Buffer.from([0, 255]), '.env': 'A=b\n' });
  const state = (folder) => folder.sh('git rev-parse HEAD; git status --porcelain; git diff; git diff --cached');
  const before = state(repo);

  const offline = newWorkspace(repo, 'offline');
  expect(offline.made.notes[0]).toContain('could not be reached');
  expect(offline.sh('git rev-parse HEAD; git status --porcelain')).toBe(local);
  expect(repo.run('kernel workspace new moved --from-here', { env: { FAIL: '1' } }).status).toBe(1);
  expect([state(repo), repo.sh('git for-each-ref refs/kernel/abandoned')]).toEqual([before, '']);

  expect(state(newWorkspace(repo, 'moved --from-here'))).toBe(before);
  expect(state(repo)).toBe(pushed);
  expect(repo.read('.env')).toBe('A=b\n');
  expect(repo.sh('git stash list')).toBe('');
});

it('claims a given task, even one that is not committed yet, and refuses one that is held', () => {
  const repo = project({ docs: 'project-docs' });
  const newTask = () => repo.run('kernel new task --title Login --scope "src/**" --criteria Works --json').json.id;
  const shared = newTask();
  repo.commitUnchecked({});
  repo.sh('git push -q --no-verify && git remote set-url origin ../repo.git');
  const work = newWorkspace(repo, `a --task ${shared.slice(0, 10)}`);
  expect(work.sh('git ls-remote origin')).toContain(`refs/kernel/claims/${shared}`);
  expect(work.made.task).toBe(shared);
  expect(work.run('kernel log "begun"').status).toBe(0);
  expect(repo.run(`kernel workspace new b --task ${shared}`).status).toBe(4);
  expect(traces(repo).listed).toHaveLength(1);

  const fresh = newTask();
  expect(newWorkspace(repo, `b --task ${fresh}`).has(`project-docs/tasks/${fresh}.md`)).toBe(true);
  expect(repo.sh('git status --porcelain')).toBe('');

  repo.sh('kernel workspace clean a --abandon');
  expect(repo.run(`kernel claim ${shared}`).status).toBe(0);
});

it('spans several repositories with one task, one plan and its own docs, and wires the web to its own API', async () => {
  const sandbox = new Sandbox();
  const web = { path: '../web', workspace: { values: { API: 'http://localhost:{api.PORT}' } } };
  const config = { classes: { sensitive: ['auth/**'] }, repos: { api: { path: '../api' }, web } };
  const docs = sandbox.repo({ 'kernel.json': config }, { name: 'docs', remote: true });
  const [api, site] = ['api', 'web'].map((name) => sandbox.repo({}, { name, remote: true }));
  site.write({ '.env': 'API=http://localhost:4000\n' });
  docs.sh('kernel docs sync');

  const work = newWorkspace(site, 'cart --repo api');
  const [ownApi, ownDocs] = [work.at('../api'), work.at('../docs')];
  expect(work.made.repos.map(({ name }) => name)).toEqual(['web', 'api', 'docs']);
  const apiPort = /^PORT=(\d+)/m.exec(ownApi.read('.env'))[1];
  expect(work.read('.env')).toContain(`API=http://localhost:${apiPort}\n`);
  expect(work.read('.env')).not.toContain(`PORT=${apiPort}`);
  expect(work.sh('kernel workspace exec --repo api -- printenv PORT')).toBe(apiPort);
  expect(newWorkspace(site, 'alone').read('.env')).toContain('API=http://localhost:4000\n');
  expect(site.run('kernel workspace new c --repo apj').stderr).toContain('Did you mean "api"?');

  ownApi.sh('kernel log "from the api"');
  expect(work.sh('kernel workspace resume')).toContain('from the api');
  expect(ownDocs.has(`tasks/${work.made.task}.md`)).toBe(true);
  expect(docs.has('tasks')).toBe(false);

  work.commit({ 'cart.js': '' });
  ownApi.commit({ 'auth/cart.js': '' });
  work.sh('kernel workspace plan --scope auth --step One --checked All --risk Logins');
  await work.atTerminal('kernel approve plan');
  work.sh('kernel workspace finish --run');

  const merge = (repo) => teammate(repo).sh('git merge -q --squash origin/cart && git commit -qm cart && git push -q');
  merge(site);
  expect(docs.sh('kernel workspace clean')).toContain('not merged in api');
  merge(api);
  expect(docs.sh('kernel workspace clean')).toContain('Removed the workspace cart');
  expect(work.has('..')).toBe(false);
  for (const repo of [api, site, docs]) expect(repo.sh('git branch --all --list "*cart"')).toBe('');
});

it('keeps whatever was written in the folder while a failing setup ran', () => {
  const repo = project({ workspace: { setup: 'eval "$MEANWHILE"; false' } }, { 'a.js': 'old\n' });
  const failAfter = (MEANWHILE) => {
    const { stderr } = repo.run('kernel workspace new early', { env: { MEANWHILE } });
    expect(repo.has('../repo.workspaces')).toBe(false);
    return { ref: /refs\/kernel\/\S+/.exec(stderr)?.[0], files: /does not hold are in (.*)/.exec(stderr)?.[1] };
  };
  for (const file of ['a.js', 'new.js', 'build/notes.txt']) {
    expect(repo.sh(`git show ${failAfter(`mkdir build; echo mine > ${file}`).ref}:${file}`)).toBe('mine');
  }
  for (const file of ['.env', 'key.local']) {
    expect(repo.sh(`cat '${failAfter(`echo mine > ${file}`).files}/${file}'`)).toBe('mine');
  }
  failAfter('kernel log "A first thought"');
  expect(repo.sh('grep -rh "first thought" .git/kernel/ledger')).toBe('A first thought');
});

needs('python3')(
  "without a setup command, a workspace gets its own virtualenv, which imports the workspace's code",
  () => {
    const repo = gatedRepo(
      {},
      { '.gitignore': '.venv\n__pycache__\n', 'src/shop.py': 'WHERE = "main"\n', 'uv.lock': '1' },
    );
    repo.sh(
      'python3 -m venv --without-pip .venv && echo "$PWD/src" > "$(echo .venv/lib/python*/site-packages)/shop.pth"',
    );
    expect(repo.run('kernel workspace new bare --no-setup').output).toContain('It has no packages yet');
    expect(repo.write({ 'uv.lock': '2' }).run('kernel workspace new own').output).toContain('uv.lock differs');

    const own = repo.sandbox.folder('repo.workspaces/own').write({ 'src/shop.py': 'WHERE = "own"\n' });
    expect(own.sh('.venv/bin/python -c "import shop; print(shop.WHERE)"')).toBe('own');
  },
);
