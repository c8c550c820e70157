import { expect } from 'vitest';
import { POSTGRES, startPostgres } from '../support/databases.js';
import { startGitea } from '../support/forges.js';
import { needs } from '../support/programs.js';
import { Folder, Sandbox } from '../support/sandbox.js';
import { newWorkspace } from '../support/workspaces.js';

const AGENT = { env: { AI_AGENT: 'claude-code' } };
const WEB = {
  'page.html': '<h1>Tienda</h1>\n',
  'server.cjs': `require('node:http')
  .createServer((_, answer) => answer.setHeader('content-type', 'text/html').end(require('node:fs').readFileSync('page.html')))
  .listen(process.env.PORT, '127.0.0.1');\n`,
};
const total = (sum) => ({ 'app/total.py': `def total(precios):\n    return ${sum}\n` });
const API = {
  ...total('sum(precios)'),
  'test_total.py': 'from app.total import total\n\nassert total([1, 2]) == 3\n',
  Makefile: 'test:\n\tpython3 -B test_total.py\n',
};
const HISTORY = ['feat: añade la primera versión', 'fix: corrige el cálculo del total', 'feat: muestra los precios'];

const nextSteps = ({ output }) => [...output.matchAll(/Next: (.*)/g)].map(([, step]) => step);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours
const plain = ({ output }) => ({ output: output.replace(/\u001b\[\d+m|\r/g, '') });

function expectRefusal(result, cause) {
  expect(result.output).toMatch(cause);
  expect(result.status).not.toBe(0);
}

async function asPerson(folder, command) {
  const result = await folder.atTerminal(command);
  expect(result.status, result.output).toBe(0);
  return plain(result);
}

needs(
  'gitea',
  'chromium',
  'python3',
  'make',
  'ssh-keygen',
  ...POSTGRES,
)(
  'takes a web app and its API round the whole cycle, in Spanish and with a teammate',
  async () => {
    const [gitea, postgres] = await Promise.all([startGitea(), startPostgres()]);
    const sandbox = new Sandbox();
    Object.assign(sandbox.env, { GITEA_HOST: gitea.host, GITEA_TOKEN: gitea.token });
    sandbox.home.write({ '.git-credentials': `http://team:${gitea.token}@${gitea.host}\n` });
    sandbox.home.sh(`git config --global credential.helper store && ssh-keygen -q -t ed25519 -N '' -f key &&
    git config --global gpg.format ssh && git config --global user.signingKey "$PWD/key.pub"`);
    function existing(name, files, url) {
      const repo = sandbox.folder(`ana/${name}`);
      repo.sh(`git init -q && git remote add origin ${url}`);
      for (const message of HISTORY) repo.commitUnchecked({ '.gitignore': '.env\n', ...files }, message);
      repo.sh('git push -qu origin main');
      return repo;
    }
    // Gitea serves the web. Bare repositories, which cost less, serve the rest.
    const [apiUrl, docsUrl] = ['api', 'docs'].map((name) => `${sandbox.path}/${name}.git`);
    sandbox.home.sh(`git init -q --bare ${apiUrl} && git init -q --bare ${docsUrl}`);
    const web = existing('web', WEB, `http://${gitea.host}/team/shop.git`).write({
      '.env': 'API_URL=http://localhost:8000\n',
    });
    const api = existing('api', API, apiUrl).write({ '.env': `DATABASE_URL=${postgres.url()}\n` });
    const docs = sandbox.folder('ana/docs');

    // Setting up, by the steps that init prints.
    api.sh('kernel init --docs ../docs');
    const [addRemote] = nextSteps(web.run('kernel init --docs ../docs'));
    const config = JSON.parse(docs.read('kernel.json'));
    expect(config.repos.api).toMatchObject({ commits: { language: 'es' }, checks: { test: { run: 'make test' } } });
    config.commits = config.repos.api.commits;
    config.repos.api.classes = { sensitive: ['migrations/**'] };
    Object.assign(config.repos.web, {
      workspace: { values: { API_URL: 'http://localhost:{api.PORT}' } },
      visual: { serve: 'node server.cjs', siblings: { api: 'python3 -m http.server "$PORT" --bind 127.0.0.1' } },
    });
    await asPerson(docs.write({ 'kernel.json': config }), 'kernel approve policy');
    const [shareDocs, commitGuides, finish] = nextSteps(
      web.run(addRemote.replace(/^.*?: /, '').replace('<its URL>', docsUrl)),
    );
    web.sh(shareDocs);
    web.sh(commitGuides);
    expect(web.sh(finish)).toContain('/pulls/1');
    await gitea.squash(1);
    web.sh('git switch -q main && git pull -q');
    expect(web.read('AGENTS.md')).toContain('Cómo trabajar en web');

    // Planning. Each commit that kernel proposes passes the Spanish gate.
    const task = api.run(
      `kernel new task --json --title Redondeo --scope 'app/**' --criteria 'Dos decimales' --verify test`,
    ).json;
    const proposed = api.run(
      `kernel new adr --title Céntimos --scope 'app/**' --constraint 'El dinero va en céntimos'`,
    );
    const [shareAdr, accept] = nextSteps(proposed);
    api.sh(shareAdr);
    expectRefusal(api.run(accept.replace(/^.*: /, ''), AGENT), /Only a person/);
    api.sh(nextSteps(await asPerson(api, accept.replace(/^.*: /, '')))[0]);
    api.sh(nextSteps(api.run('kernel session close --summary "Planifica el redondeo"'))[0]);
    expect(docs.sh('git status -sb')).toBe('## main...origin/main');

    // The teammate gets all of it from one clone.
    sandbox.folder('beto').sh(`git clone -q ${docsUrl} docs`);
    const [mateDocs, mateApi] = [sandbox.folder('beto/docs'), new Folder(sandbox, `${sandbox.path}/beto/api`)];
    mateDocs.sh(nextSteps(mateDocs.run('kernel'))[0]);
    expect(mateApi.sh('kernel context app')).toMatch(/El dinero va en céntimos[\s\S]*Redondeo/);

    // Three workspaces at once.
    const started = [
      web.start('kernel workspace new carrito --repo api --json'),
      api.start(`kernel workspace new redondeo --task ${task.id} --json`),
    ];
    const hurried = newWorkspace(mateApi, 'prisa --no-setup');
    const [cart, rounding] = (await Promise.all(started.map(({ done }) => done))).map(
      ({ json }) => new Folder(sandbox, json.path),
    );
    const cartApi = cart.at('../api');
    expect(cart.read('.env')).toContain(`API_URL=http://localhost:${/^PORT=(\d+)/m.exec(cartApi.read('.env'))[1]}`);
    expect(postgres.databases()).toHaveLength(3);
    expect(mateApi.run(`kernel claim ${task.id}`).status).toBe(4);

    // A red gate, leaving, and resuming from another repository.
    expectRefusal(rounding.commit(total('sum(precios) + 1'), 'fix: redondea el total'), /test failed/);
    rounding.sh('kernel log "Sobra una unidad" && kernel release --reason "Hasta mañana"');
    const resumed = web.run('kernel workspace resume redondeo');
    expect(resumed.stdout).toMatch(/Sobra una unidad[\s\S]*failed +test/);
    web.sh(nextSteps(resumed)[0].replace(', then:', ' &&'));
    const mended = { ...total('round(sum(precios), 2)'), 'migrations/1.sql': 'SELECT 1;\n' };
    expect(rounding.commit(mended, 'fix: redondea el total').status).toBe(0);
    expectRefusal(rounding.run('kernel workspace finish --run', AGENT), /plan is missing/);
    rounding.sh(`kernel workspace plan --scope 'api:migrations/**' --step Migrar --checked Consultas --risk Pedidos`);
    await asPerson(rounding, 'kernel approve plan');
    // Files for the agents' clients that kernel writes again are no reason to keep a workspace.
    rounding.sh('rm -r .cursor/rules && kernel docs generate && git clean -qf AGENTS.md CLAUDE.md');
    expect(rounding.has('.cursor/rules')).toBe(true);
    expect(rounding.sh(nextSteps(rounding.run('kernel done'))[0])).toContain('Pushed');
    expect(rounding.sh('kernel session close --summary "Redondeo listo"')).not.toContain('Unpushed');

    // The web's look needs a person too, and is photographed with the workspace's own API.
    expect(cart.commit({ 'page.html': '<h1>Carrito</h1>\n' }, 'feat: muestra el carrito').status).toBe(0);
    cart.sh('kernel visual capture');
    expectRefusal(cart.run('kernel workspace finish --run', AGENT), /approve visual/);
    await asPerson(cart, 'kernel approve visual');
    expect(cart.sh(nextSteps(cart.run('kernel ship seal'))[0])).toContain('/pulls/2');
    expect((await gitea.api('GET', 'repos/team/shop/pulls/2')).body).toMatch(
      /visual: Test .* approved the screenshots on .* Changed: \/ on mobile and desktop/,
    );

    // Merging cleans up, and only then is a task done.
    expect(docs.read(`tasks/${task.id}.md`)).toContain('status: open');
    await gitea.squash(2);
    sandbox.home.sh(`git -C ${apiUrl} update-ref refs/heads/main redondeo`);
    web.sh('git pull -q');
    api.sh('git pull -q');
    expect([cart.has('.'), rounding.has('.'), postgres.databases()]).toEqual([false, false, ['app']]);

    // From `workspace new` to an open request, a one-line fix takes only what the answers name, and no terminal.
    const typed = [];
    const type = (folder, command) => {
      typed.push(command);
      return folder.run(command);
    };
    const [enter] = nextSteps(type(web, 'kernel workspace new arreglo'));
    const fix = new Folder(sandbox, type(web, `${enter} && pwd`).stdout.trim());
    fix.write({ 'server.cjs': WEB['server.cjs'].replace('text/html', 'text/html; charset=utf-8') });
    let answer = type(fix, 'git commit -qam "fix: declara la codificación de la página"');
    // A commit names no step, so here one asks.
    while (!answer.stdout.includes('/pulls/3') && typed.length < 6)
      answer = type(fix, nextSteps(answer)[0] ?? 'kernel');
    expect(answer.stdout).toContain('Opened');
    expect(typed.length, typed.join('\n')).toBeLessThanOrEqual(5);

    // A hurried agent finds no shortcut.
    const tries = (command) => hurried.run(command, AGENT);
    hurried.write(total('sum(precios, 0)'));
    expectRefusal(tries('git commit -qnam "fix: corrige el total"'), /checks were skipped/);
    expectRefusal(tries('git commit -qam "fix: start the total of the order at zero"'), /looks English/);
    hurried.write({ ...total('0'), 'kernel.json': { checks: {} } });
    expectRefusal(tries('git commit -qam "fix: corrige el total"'), /test failed/);
    hurried.write(total('sum(precios, 0)')).sh('rm kernel.json && git commit -qam "fix: corrige el total"', AGENT);
    expectRefusal(tries('git push --force origin HEAD:main'), /main is protected/);
    expectRefusal(tries('kernel workspace finish'), /no seal/);
    expectRefusal(tries('kernel workspace finish --run --merge'), /does not allow --merge/);
    expectRefusal(await hurried.atTerminal('kernel override --reason prisa', AGENT), /coding agent/);
    mateDocs.sh('kernel docs sync');
    expect(mateApi.run(`kernel show ${task.id} --json`).json.status).toBe('done');
    config.repos.api.checks = {};
    mateDocs.write({ 'kernel.json': config }).sh('git commit -qam "chore: quita las pruebas"', AGENT);
    expectRefusal(mateDocs.run('git push', AGENT), /no person has approved/);
  },
  400_000,
);
