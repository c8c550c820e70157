import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { needs } from '../support/programs.js';
import { Folder, gatedRepo, Sandbox } from '../support/sandbox.js';
import { isAlive, server, states, visualCheck } from '../visual/apps.js';

const withBrowser = needs('chromium');
const serve = 'node server.cjs';
const fromFiles = (folder = '.') =>
  server(
    `({ url }) => { const file = '${folder}' + url.replace(/\\/$/, '/index') + '.html'; if (fs.existsSync(file)) return fs.readFileSync(file); }`,
  );
const filled = (colour) => `<body style="background: ${colour}">`;

function colourOf(path) {
  return [...PNG.sync.read(readFileSync(path)).data.subarray(-4, -1)].join(' ');
}

withBrowser('reports error pages, console errors and ways off the server', async () => {
  const visits = [];
  const elsewhere = createServer((request, response) => response.end(String(visits.push(request.url))));
  await new Promise((resolve) => elsewhere.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => elsewhere.close());
  const other = `http://127.0.0.1:${elsewhere.address().port}`;
  const repo = gatedRepo(
    {
      visual: {
        serve,
        routes: ['/down', '/noisy', '/away', { path: '/lost', status: 404 }],
        ignoreErrors: ['tracker'],
      },
    },
    { 'server.cjs': 'console.log("no database yet"); process.exit(3);' },
  );
  repo.write({
    'style.css': '',
    'server.cjs': server(`({ url }, response) => {
      if (url === '/down') return console.log('stack trace of the crash'), response.statusCode = 500, 'Oops';
      if (url === '/away') return response.statusCode = 302, response.setHeader('location', '${other}/in?token=secret'), '';
      if (url === '/lost') return response.statusCode = 404, '<body><script>setInterval(() => document.body.textContent = Date.now())</script>';
      if (url === '/noisy') return '<script>console.error("tracker is blocked"); console.error("no price"); undefined.x</script>';
    }`),
  });

  const { status, json } = await repo.start('kernel visual capture --json').done;
  expect([status, json.ok]).toEqual([1, false]);
  expect(
    json.shots.filter(({ size }) => size === 'mobile').map(({ route, state, errors }) => [route, state, errors]),
  ).toEqual([
    ['/down', 'broken', ['The server answered with status 500.']],
    ['/noisy', 'broken', ['Console error: no price (/noisy)', expect.stringContaining('Uncaught TypeError')]],
    ['/away', 'broken', [`It leads away from the server, to ${other}/in, and was not followed.`]],
    ['/lost', 'uncompared', []],
  ]);
  expect([visits, json.shots.at(-1).notes]).toEqual([[], ['kept moving']]);
  expect(json.logs).toMatchObject([
    { title: 'The "after" server', lines: expect.arrayContaining(['stack trace of the crash']) },
    {
      title: 'The "before" server stopped by itself, with exit code 3.',
      lines: expect.arrayContaining(['no database yet']),
    },
  ]);
  expect(visualCheck(repo).status).toBe('failed');
  expect((await repo.atTerminal('kernel approve visual')).output).toContain('A page with errors cannot be approved.');
  expect(repo.sandbox.takeRuns().filter(isAlive)).toEqual([]);
});

withBrowser('photographs each side from its own content, build output and packages, and a new route once', () => {
  const manifest = (version) => ({ name: 'app', dependencies: { theme: `file:themes/${version}` } });
  const visual = { serve: `mkdir -p out; cp -n *.html out; cat node_modules/theme/body > out/index.html; ${serve}` };
  const repo = new Sandbox().repo({
    'kernel.json': { visual: { ...visual, routes: ['/', '/added'] } },
    '.gitignore': 'node_modules\nout\n',
    '.npmrc': 'offline=true\nupdate-notifier=false\n',
    'server.cjs': fromFiles('out'),
    'package.json': manifest(1),
    'themes/1/package.json': { name: 'theme', version: '1.0.0' },
    'themes/1/body': filled('red'),
    'themes/2/package.json': { name: 'theme', version: '2.0.0' },
    'themes/2/body': filled('blue'),
  });
  repo.sh('npm install && git add -A && git commit -qm "build: lock" && git switch -qc work');
  repo.write({ 'package.json': manifest(2), 'added.html': filled('lime') }).sh('npm install');

  const { json } = repo.run('kernel visual capture --json');
  expect(states(json)).toEqual(['/ mobile changed', '/ desktop changed', '/added mobile new', '/added desktop new']);
  const [home, , added] = json.shots;
  expect([home.before, home.after, added.after].map(colourOf)).toEqual(['255 0 0', '0 0 255', '0 255 0']);
  expect([added.before, json.logs]).toEqual([null, []]);
  expect([repo.read('node_modules/theme/body'), repo.has('out')]).toEqual([filled('blue'), false]);
});

withBrowser("starts the workspace's own sibling, logs in, and waits for what loads late", () => {
  const sandbox = new Sandbox();
  const source = sandbox.repo(
    {
      '.gitignore': '.env\nlogin.json\n',
      'server.cjs': server(`async ({ url, headers }, response) => {
        if (url === '/late') return new Promise((resolve) => setTimeout(resolve, 700, 'late'));
        if (url === '/') return response.statusCode = 302, response.setHeader('location', '/home'), '';
        if (url !== '/home') return;
        const colour = await (await fetch(process.env.API_URL)).text();
        if (headers.cookie !== 'session=1') return 'Sign in';
        return \`<p style="margin-top: 3000px">End</p><script>
          const paint = () => { if (localStorage.token) document.body.style.background = '\${colour}' };
          new IntersectionObserver(([end]) => end.isIntersecting && fetch('/late').then((late) => late.text()).then(paint))
            .observe(document.querySelector('p'));
        </script>\`;
      }`),
    },
    { name: 'web' },
  );
  sandbox.repo({ '.gitignore': '.env\n', 'server.cjs': server('() => "red"') }, { name: 'api' });
  const workspace = { values: { API_URL: 'http://localhost:{api.PORT}/colour' } };
  const visual = { serve, login: 'login.json', siblings: { api: serve } };
  sandbox
    .repo({ 'kernel.json': { repos: { web: { workspace, visual }, api: {} } } }, { name: 'docs' })
    .sh('kernel docs sync');
  const login = {
    cookies: [{ name: 'session', value: '1', domain: '127.0.0.1' }],
    origins: [{ origin: 'http://localhost:5173', localStorage: [{ name: 'token', value: '1' }] }],
  };
  source.write({ 'login.json': `\ufeff${JSON.stringify(login)}` });
  const web = new Folder(sandbox, source.run('kernel workspace new blue --repo web --repo api --json').json.path);
  const api = web.at('../api').write({ 'server.cjs': server('() => "blue"') });
  web.write({ 'style.css': '' });

  const [shot] = web.run('kernel visual capture --json').json.shots;
  expect([shot.before, shot.after].map(colourOf)).toEqual(['255 0 0', '0 0 255']);
  expect(sandbox.takeRuns().map(isAlive)).toEqual([false, false, false, false]);
  expect(visualCheck(web).findings[0].message).toContain('Changed: / (led to /home) on mobile and desktop.');
  api.write({ 'server.cjs': server('() => "lime"') });
  expect(visualCheck(web).status).toBe('stale');
});

withBrowser('shows the log of a server that does not start, or that ignores its port', () => {
  const repo = new Sandbox().repo({ 'kernel.json': { visual: { serve: 'echo "missing secret" >&2; exit 7' } } });
  const crashed = repo.run('kernel visual capture');
  expect(crashed.status).toBe(1);
  expect(crashed.stderr).toContain('The "after" server stopped by itself, with exit code 7.\n  missing secret');

  repo.write({ 'kernel.json': { visual: { serve: 'echo $$ >> "$RUNS"; echo ready; exec sleep 100', timeout: 1 } } });
  expect(repo.run('kernel visual capture').stderr).toMatch(
    /did not answer on port \d+ within 1 s.\n {2}ready\n.*\n.*listen on \$PORT/,
  );
  expect(repo.sandbox.takeRuns().map(isAlive)).toEqual([false]);
});

withBrowser.each(['INT', 'KILL'])('leaves no server and no browser after SIG%s', async (signal) => {
  const hangs = server(
    `({ url }) => url === '/' ? 'Up' : new Promise(() => fs.appendFileSync(process.env.RUNS + '.asked', '.'))`,
  );
  const repo = new Sandbox().repo({ 'kernel.json': { visual: { serve, routes: ['/slow'] } }, 'server.cjs': hangs });
  const { sandbox } = repo;
  sandbox.bin.write({ browser: '#!/bin/sh\necho $$ >> "$RUNS"\nexec chromium "$@"\n' }, { mode: 0o755 });
  const env = { CHROME_PATH: 'browser', TMPDIR: sandbox.folder('tmp').path };
  const capture = repo.start('exec kernel visual capture', { env });
  await vi.waitUntil(() => repo.has('../runs.asked'), { timeout: 60_000 });
  capture.signal(signal);

  expect((await capture.done).status).toBe(signal === 'INT' ? 130 : null);
  const started = sandbox.takeRuns();
  expect(started).toHaveLength(2);
  await vi.waitUntil(() => !started.some(isAlive), { timeout: 20_000 });
  expect(repo.has('.git/kernel/visual/captures')).toBe(false);
});

it('says how to get a browser, and asks for no screenshots where the interface did not change', () => {
  const repo = gatedRepo({ visual: { serve } });
  const env = { CHROME_PATH: join(repo.path, 'no-such-browser') };
  const { status, stderr } = repo.run('kernel visual capture', { env });
  expect([status, stderr]).toEqual([9, expect.stringMatching(/Next: .*install.*CHROME_PATH/)]);
  expect(repo.run('kernel doctor', { env }).output).toContain('which is not a program');

  repo.commit({ 'api.js': 'export {};\n' });
  expect(repo.run('kernel ship seal').status).toBe(0);

  // A change cannot switch off the check that judges it.
  repo.commit({ 'kernel.json': {}, 'style.css': 'a { color: red; }\n' });
  expect(repo.run('kernel ship seal').stderr).toContain('visual is missing');
});
