import { newFolder, printRows, sh, sideBySide, start, write } from './measure.js';

const SERVER = `require('http').createServer((request, response) => {
  response.setHeader('content-type', 'text/html');
  response.end(require('fs').readFileSync('page.html') + request.url);
}).listen(process.env.PORT);
`;
const page = (version) =>
  `<!doctype html><h1>Prices ${version}</h1>${'<p>One plan for each size of team.</p>'.repeat(60)}`;

export default function visual() {
  for (const count of [1, 10]) {
    const routes = Array.from({ length: count }, (_, at) => `/plan-${at}`);
    const config = { visual: { serve: 'node server.cjs', routes } };
    const repo = newFolder({ 'kernel.json': config, 'server.cjs': SERVER, 'page.html': page(0) });
    sh(repo, 'git init -q && git add -A && git commit -qm "chore: start" && git switch -qc work');
    let version = 0;
    const capture = (...flags) => ({
      before: () => write(repo, { 'page.html': page(++version) }),
      run: () => start(repo, 'kernel', ['visual', 'capture', ...flags]),
    });
    const sides = { 'before and after': capture('--fresh'), 'with "before" kept': capture() };
    printRows(`visual capture of ${count} routes, on mobile and desktop`, sideBySide(sides, 3));
  }
}
