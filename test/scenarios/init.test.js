import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { check as isFormatted } from 'prettier';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { publish } from '../support/docs.js';
import { projectRoot, Sandbox } from '../support/sandbox.js';

const WEB_APP = {
  'package.json': { name: 'shop', workspaces: ['packages/*'], scripts: { dev: 'vite' }, dependencies: { react: '19' } },
  'packages/cart/index.js': '1\n',
  'tests/cart.test.js': '1\n',
  'app/[lang]/auth/login.js': '1\n',
  'db/migrations/1.sql': 'SELECT 1;\n',
  'tests/auth/login.test.js': '1\n',
  'fly.toml': 'app = "shop"\n',
};

const template = (name) => parse(readFileSync(join(projectRoot, 'templates/ci', name), 'utf8'));
const ciCommands = [
  template('github-docs.yml').jobs.docs.steps.map(({ run }) => run ?? ''),
  Object.values(template('gitlab-docs.yml')).flatMap(({ script }) => script ?? []),
].map((commands) => commands.filter((command) => command.startsWith('kernel ')));

it.each(['en', 'es'])(
  'sets a web app up in %s, and a new clone of it passes the lint and the drift check',
  async (language) => {
    const repo = new Sandbox().repo(WEB_APP);
    const dry = repo.run(`kernel init --dry-run --language ${language} --json`).json;
    expect(repo.sh('git status --porcelain --ignored')).toBe('');
    expect(repo.has('.git/kernel') || repo.has('.git/hooks/pre-commit')).toBe(false);
    expect(dry.detected).toMatchObject({ name: 'shop', stack: ['Node.js', 'React'], testFolders: ['tests'] });

    repo.at('packages').sh(`kernel init --non-interactive --language ${language}`);
    expect(repo.sh('git status --porcelain -uall').replaceAll('?? ', '').split('\n')).toEqual(
      expect.arrayContaining(dry.created),
    );
    expect(JSON.parse(repo.read('kernel.json'))).toMatchObject({
      docs: 'project-docs',
      modules: ['packages/*'],
      classes: { sensitive: ['app/\\[lang\\]/auth/**', 'db/migrations/**'] },
      visual: { serve: 'npm run dev' },
      review: true,
    });
    expect(repo.read('project-docs/product/vision.md')).toMatch(
      language === 'es' ? /NEEDS_HUMAN_INPUT: ¿Qué/ : /NEEDS_HUMAN_INPUT: Which/,
    );
    expect(repo.read('project-docs/references/repo-map.md')).toContain('`packages/cart/`');
    expect(repo.read('AGENTS.md')).toContain(
      language === 'es' ? 'Lee el inventario' : 'Read the inventory before proposing anything',
    );
    expect(repo.read('CLAUDE.md')).toMatch(/^@AGENTS\.md$/m);
    for (const path of dry.created.filter((one) => /^(?:project-docs|[A-Z]+\.md)/.test(one))) {
      expect(await isFormatted(repo.read(path), { filepath: path }), path).toBe(true);
    }

    expect(repo.run('git commit --no-verify --allow-empty -m "chore: skip"').status).not.toBe(0);
    expect(repo.commit({}, 'docs: kernel.json').status).toBe(0);
    publish(repo, 'repo');
    repo.write({ 'app/[lang]/auth/login.js': '2\n' });
    expect(repo.run('kernel classify --json').json.classes).toContain('sensitive');
    repo.sh('git clone -q ../repo.git ../ci');
    const ci = repo.sandbox.folder('ci');
    expect(ciCommands).toEqual(Array(2).fill(['kernel docs lint', 'kernel docs generate --check']));
    expect(ci.sh(ciCommands[0].join(' && '))).toContain('vision.md:12: NEEDS_HUMAN_INPUT');
  },
);

it("keeps the user's files and text through init and every regeneration, and reports drift", () => {
  const own = {
    'AGENTS.md': '\uFEFF# Mine\r\n\r\nUse tabs.\r\n',
    'kernel.json': '{\n  // ours\n  "commits": { "conventional": true }\n}\n',
    'project-docs/README.md': '# Our docs\n',
    'project-docs/product/vision.md': '---\nstatus: active\n---\n# Our vision\n',
  };
  const repo = new Sandbox().repo({ ...WEB_APP, ...own });
  symlinkSync('AGENTS.md', join(repo.path, 'CLAUDE.md'));
  const { proposed } = repo.run('kernel init --json').json;
  expect(Object.keys(proposed)).toEqual(['modules', 'classes', 'visual', 'review']);
  expect(repo.read('kernel.json')).toMatch(/\/\/ ours[\s\S]*"docs": "project-docs"/);
  expect(repo.read('kernel.json')).not.toContain('review');
  expect(repo.read('project-docs/product/vision.md')).toBe(own['project-docs/product/vision.md']);
  expect(repo.sh('test -L CLAUDE.md && git add -A && kernel init >/dev/null && git diff --stat')).toBe('');

  repo.write({
    'AGENTS.md': `${repo.read('AGENTS.md').replace('Read first', 'Edited')}After.\r\n`,
    'project-docs/context/a (b).md': '# New [doc]\n',
    'lib/new.js': '1\n',
  });
  const drift = repo.run('kernel docs generate --check --json');
  expect(drift.status).toBe(8);
  expect(drift.json.changed).toEqual(
    expect.arrayContaining(['project-docs/README.md', 'project-docs/references/repo-map.md', 'AGENTS.md']),
  );
  expect(repo.read('AGENTS.md')).toContain('Edited');
  repo.sh('kernel docs generate && kernel docs generate --check && kernel docs lint');
  expect(repo.read('AGENTS.md')).toMatch(/^\uFEFF# Mine\r\n\r\nUse tabs\.\r\n[\s\S]*Read first\r\n[\s\S]*After\.\r\n$/);
});

it('works before the first commit, and invents nothing about an empty repository', () => {
  const repo = new Sandbox().folder('empty');
  repo.sh('git init -q && kernel init && kernel docs lint && kernel docs generate --check');
  expect(repo.read('project-docs/context/tech-stack.md')).toContain('- Stack: NEEDS_HUMAN_INPUT');
  expect(Object.keys(JSON.parse(repo.read('kernel.json')))).not.toContain('visual');
  expect(repo.commit({}, 'docs: start').status).toBe(0);
});

it("gives a docs repository the language of its first code's commits, and lets other code keep its own", () => {
  const sandbox = new Sandbox();
  const histories = {
    api: ['añade la primera versión', 'corrige el cálculo del total', 'muestra los precios', 'quita las pruebas'],
    web: ['add the first page', 'show the prices'],
    fresh: [],
  };
  for (const [name, subjects] of Object.entries(histories)) {
    const repo = sandbox.folder(name);
    repo.sh('git init -q');
    for (const subject of [...subjects, ...subjects]) repo.commitUnchecked({}, subject);
    repo.sh('kernel init --docs ../docs');
  }
  const docs = sandbox.folder('docs');
  const { commits, repos } = JSON.parse(docs.read('kernel.json'));
  expect([commits, repos.web.commits, repos.fresh.commits]).toEqual([
    { language: 'es' },
    { language: 'en' },
    undefined,
  ]);
  expect(docs.commit({}, 'describe the whole project and its parts').stderr).toContain('looks English');
});

it.skipIf(process.platform !== 'linux')('asks on a terminal, and follows the answers', async () => {
  const repo = new Sandbox().repo(WEB_APP);
  const answers = [
    ['Where do the docs live', '\r'],
    ["project's name", 'Tienda\r'],
    ['language of the docs', '\u001b[B\r'],
    ['Who answers', 'platform\r'],
    ['Require a plan', 'y'],
    ['a change in app', 'n'],
    ['Require screenshots', 'n'],
    ['Require a review', 'y'],
  ];
  const { child, done, printed } = repo.start(`script -qec 'stty cols 120 rows 40; kernel init' /dev/null`);
  child.stdout.on(
    'data',
    () => answers[0] && printed.stdout.includes(answers[0][0]) && child.stdin.write(answers.shift()[1]),
  );
  expect((await done).status).toBe(0);
  const config = JSON.parse(repo.read('kernel.json'));
  expect(config).toMatchObject({ name: 'Tienda', docsLanguage: 'es', modules: ['packages/*'], review: true });
  expect(config.visual).toBeUndefined();
  expect(repo.read('project-docs/product/scope.md')).toContain('owner: platform');
});
