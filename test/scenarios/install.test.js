import { expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

it('writes kernel.json from what it finds, leaves a red check off, and prints commands that work', () => {
  const scripts = { test: 'true', lint: 'echo rewritten > a.js; false', build: 'true' };
  const repo = new Sandbox().repo({ 'package.json': { scripts }, 'a.js': 'mine\n' }, { remote: true });
  const subjects = ['corrige el cálculo del total', 'agrega la página de pagos', 'elimina los archivos que sobran'];
  for (const subject of [...subjects, ...subjects, ...subjects]) repo.commitUnchecked({}, `fix: ${subject}`);
  repo.sh('git push -q');

  const shown = repo.sh('kernel install-hooks');

  expect(JSON.parse(repo.read('kernel.json'))).toEqual({
    commits: { language: 'es', conventional: true },
    protectedBranches: ['main', 'master'],
    checks: {
      lint: { run: 'npm run lint', enabled: false },
      test: { run: 'npm run test' },
      build: { run: 'npm run build', stage: 'push' },
    },
  });
  expect(shown).toContain('"language": "es"');
  expect(shown).toContain('lint is off: it failed with exit code 1');
  expect(repo.read('a.js')).toBe('mine\n');
  repo.sh(shown.split('Next: ')[1]);
  expect(repo.sh('git ls-tree --name-only origin/add-kernel')).toContain('kernel.json');
});

it('is idempotent, and uninstall-hooks undoes it exactly', () => {
  const repo = new Sandbox().repo({ Makefile: 'test:\n\t@true\n' });
  const everything = () =>
    repo.sh(
      'find . -path ./.git/objects -prune -o -path ./.git/index -prune -o -type f -exec cksum {} + -o -print | sort',
    );
  const before = everything();
  repo.sh('kernel install-hooks');
  const installed = everything();
  expect(repo.at('.git/..').sh('kernel install-hooks')).not.toContain('Wrote');
  expect(everything()).toBe(installed);

  expect(repo.run('kernel uninstall-hooks', { env: { CODEX_THREAD_ID: '1' } }).output).toContain('Only a person');
  expect(everything()).toBe(installed);
  repo.sh('kernel uninstall-hooks');
  expect(everything()).toBe(before);
  expect(repo.sh('kernel uninstall-hooks')).toContain('were not installed');
});

it('uninstall-hooks keeps a kernel.json that was edited or committed', () => {
  const repo = new Sandbox().repo();
  repo.sh('kernel install-hooks && echo >> kernel.json && kernel uninstall-hooks && rm kernel.json');
  repo.sh('kernel install-hooks && git add -A && git commit -m "Add the gate" && kernel uninstall-hooks');
  expect(repo.has('kernel.json')).toBe(true);
});

it('works in a repository with no commit, and says what to do outside one or with a broken file', () => {
  const folder = new Sandbox().folder('new');
  expect(folder.run('kernel install-hooks')).toMatchObject({
    status: 9,
    stderr: expect.stringContaining('Next: git init'),
  });
  folder.write({ 'kernel.json': '{"checks": {"a": {}}}' }).sh('git init -q');
  expect(folder.run('kernel install-hooks')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('add the key "run"'),
  });
  expect(folder.has('.git/hooks/pre-commit')).toBe(false);

  folder.sh('rm kernel.json && kernel install-hooks && kernel ship run && git add -A');
  expect(folder.run('git commit -m "Agrega la configuración del proyecto"').status).toBe(1);
  folder.sh('git commit -m "Start the project"');
});
