import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gatedRepo, projectRoot } from '../support/sandbox.js';

const page = (title, body) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<script type="module" src="/src/main.js"></script>
<nav><b>Fernhill</b><span>Plans</span><span>Sign in</span></nav>
<main><h1>${title}</h1>${body}</main>
`;

const plan = (name, price) => `<div class="plan"><h2>${name}</h2><p><b>$${price}</b> a month</p><a>Choose</a></div>`;

export const STYLES = `body { margin: 0; font: 16px/1.4 sans-serif; color: #17301f; background: #f7faf5; }
nav { display: flex; gap: 20px; padding: 16px 20px; background: #17301f; color: #fff; }
nav b { margin-right: auto; }
main { max-width: 900px; margin: auto; padding: 4px 20px; }
.plans { display: grid; gap: 14px; grid-template-columns: repeat(3, 1fr); }
.plan { padding: 16px; border: 1px solid #cfdcc9; border-radius: 12px; background: #fff; }
.plan h2, .plan p { margin: 0 0 8px; }
.plan a { display: block; padding: 8px; border-radius: 8px; background: #2f7d45; color: #fff; text-align: center; }
.spinner { width: 20px; height: 20px; background: #2f7d45; animation: spin 1s linear infinite; }
@keyframes spin { to { rotate: 360deg; } }
@media (max-width: 600px) { .plans { grid-template-columns: 1fr; } }
`;

export const BROKEN_ON_MOBILE = STYLES.replace('grid-template-columns: 1fr;', 'grid-template-columns: 70% 1fr;');

export const MAIN = `import './styles.css';
for (const clock of document.querySelectorAll('.clock')) clock.textContent = Date.now();
`;

/** A stock Vite app: nothing in it reads PORT. */
export function viteRepo(options) {
  const visual = { serve: 'npm run dev', routes: ['/', '/pricing'], masks: ['.clock'] };
  const plans = plan('Seedling', 4) + plan('Garden', 12) + plan('Orchard', 30);
  const repo = gatedRepo(
    { visual, checks: { syntax: { run: 'node --check src/main.js' } } },
    {
      '.gitignore': 'node_modules\n',
      '.npmrc': 'update-notifier=false\n',
      'package.json': { type: 'module', scripts: { dev: 'vite' } },
      'index.html': page('Plants, watered on time', '<p class="clock"></p><div class="spinner"></div>'),
      'pricing.html': page('Pick a plan', `<div class="plans">${plans}</div>`),
      'src/main.js': MAIN,
      'src/styles.css': STYLES,
    },
    options,
  );
  mkdirSync(join(repo.path, 'node_modules/.bin'), { recursive: true });
  symlinkSync(join(projectRoot, 'node_modules/vite'), join(repo.path, 'node_modules/vite'));
  symlinkSync('../vite/bin/vite.js', join(repo.path, 'node_modules/.bin/vite'));
  return repo;
}

/** A server that notes its pid in $RUNS and answers with what `handler` returns: HTML, or nothing for a 404. */
export function server(handler) {
  return `const fs = require('node:fs');
fs.appendFileSync(process.env.RUNS, process.pid + '\\n');
require('node:http').createServer(async (request, response) => {
  const body = await (${handler})(request, response);
  if (body === undefined) response.statusCode = 404;
  response.setHeader('content-type', 'text/html');
  response.end(body ?? 'Not found');
}).listen(process.env.PORT, '127.0.0.1');
`;
}

export const states = ({ shots }) => shots.map(({ route, size, state }) => `${route} ${size} ${state}`);

export const visualCheck = (repo) =>
  repo.run('kernel ship status --json').json.checks.find(({ name }) => name === 'visual');

export function isAlive(pid) {
  try {
    // A process that has ended stays listed until its parent collects it.
    return (
      process.kill(Number(pid), 0) &&
      !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}
