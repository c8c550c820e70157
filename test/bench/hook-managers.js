import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, peersFolder, sh, start, write } from './measure.js';

const modules = join(peersFolder, 'node_modules');
const native = (folder, prefix, ...rest) =>
  join(
    modules,
    folder,
    readdirSync(join(modules, folder)).find((name) => name.startsWith(prefix)),
    ...rest,
  );
const LEFTHOOK = native('.', 'lefthook-', 'bin/lefthook');
const PREK = native('@j178', 'prek-', 'prek');
const COMMITLINT = join(modules, '.bin/commitlint');
const GREP = "grep -qE '^(feat|fix|chore|docs): '";
const CODE = '**/*.{js,ts}';

const commitlintConfig = {
  '.commitlintrc.json': { extends: [join(modules, '@commitlint/config-conventional/lib/index.js')] },
};

function lefthook(messageCheck, commandFor = (command) => command) {
  return (checks, atPush) => {
    const commands = Object.entries(checks).map(([name, run]) => [name, { run: commandFor(run, name), glob: CODE }]);
    const stage = { parallel: true, commands: Object.fromEntries(commands) };
    const config = {
      'pre-commit': stage,
      'commit-msg': { commands: { message: { run: `${messageCheck} {1}` } } },
      ...(atPush && { 'pre-push': stage }),
    };
    const hooks = Object.keys(config).map(
      (hook) => `printf '#!/bin/sh\\nexec "${LEFTHOOK}" run ${hook} --no-auto-install "$@"\\n' > .git/hooks/${hook}`,
    );
    return {
      files: { 'lefthook.json': config, ...commitlintConfig },
      install: `${hooks.join(' && ')} && chmod +x .git/hooks/*`,
    };
  };
}

function prek(messageCheck) {
  return (checks, atPush) => {
    const stages = ['pre-commit', ...(atPush ? ['pre-push'] : [])];
    const hooks = Object.entries(checks).map(([id, entry]) => ({
      id,
      entry,
      stages,
      files: '\\.[jt]s$',
      pass_filenames: false,
      priority: 0,
    }));
    const all = [...hooks, { id: 'message', entry: messageCheck, stages: ['commit-msg'] }].map((hook) => ({
      ...hook,
      name: hook.id,
      language: 'system',
    }));
    return {
      files: { '.pre-commit-config.yaml': { repos: [{ repo: 'local', hooks: all }] }, ...commitlintConfig },
      install: `"${PREK}" install ${[...stages, 'commit-msg'].map((stage) => `-t ${stage}`).join(' ')}`,
    };
  };
}

function husky(checksMessage) {
  return (checks, atPush) => {
    // One glob a check, since lint-staged runs globs in parallel; a function, so that no file names are appended.
    const globs = Object.entries(checks).map(([name, run]) => `'**/*.{js,ts,${name}}': () => '${run}'`);
    const inParallel = Object.values(checks).map((run, at) => [`${run} & pid${at}=$!`, `wait $pid${at}`]);
    return {
      files: {
        'lint-staged.config.mjs': `export default { ${globs.join(', ')} };\n`,
        '.husky/pre-commit': 'lint-staged --quiet\n',
        ...(checksMessage && { '.husky/commit-msg': 'commitlint --edit "$1"\n' }),
        ...(atPush && {
          '.husky/pre-push': [0, 1].flatMap((step) => inParallel.map((steps) => steps[step])).join('\n'),
        }),
        ...commitlintConfig,
      },
      install: 'husky',
    };
  };
}

/** Each manager's files and install command for the same checks, in the fastest set-up that its docs allow. */
export const MANAGERS = {
  kernel: (checks) => ({
    files: {
      'kernel.json': {
        commits: { language: 'en', conventional: true },
        checks: Object.fromEntries(Object.entries(checks).map(([name, run]) => [name, { run }])),
      },
    },
    install: 'kernel install-hooks',
  }),
  'lefthook + commitlint': lefthook(`${COMMITLINT} --edit`),
  'prek + commitlint': prek(`${COMMITLINT} --edit`),
  'husky + lint-staged + commitlint': husky(true),
  'husky + lint-staged': husky(false),
  'lefthook + wireit + commitlint': (checks, atPush) => {
    const { files, install } = lefthook(`${COMMITLINT} --edit`, (_, name) => `npm run --silent ${name}`)(
      checks,
      atPush,
    );
    const each = (value) => Object.fromEntries(Object.entries(checks).map(([name, run]) => [name, value(run)]));
    const manifest = {
      type: 'module',
      scripts: each(() => 'wireit'),
      wireit: each((command) => ({ command, files: ['src/**'], output: [] })),
    };
    return { files: { ...files, 'package.json': manifest }, install };
  },
  'lefthook + grep': lefthook(GREP),
  'prek + grep': prek(GREP),
  'no hooks': () => ({ files: {}, install: 'true' }),
};

export function sourceFile(number) {
  return `src/part-${Math.floor(number / 100)}/file-${number}.ts`;
}

export function sourceText(number, version) {
  const rows = Array.from({ length: 20 }, (_, row) => `export const value${row} = ${number + row};`);
  return `export const version = ${version};\n${rows.join('\n')}\n`;
}

/** A repository of `size` files with a remote, on a branch, with one manager's hooks. */
export function managedRepo(manager, { size, checks, atPush = false, files: extra = {}, nodeModules }) {
  const { files, install } = MANAGERS[manager](checks, atPush);
  const sources = Array.from({ length: size }, (_, number) => [sourceFile(number), sourceText(number, 0)]);
  const repo = newFolder({
    ...Object.fromEntries(sources),
    '.gitignore': 'node_modules\n.wireit\n',
    'README.md': '# Shop\n',
    ...extra,
    ...files,
  });
  if (nodeModules) symlinkSync(nodeModules, join(repo, 'node_modules'));
  const remote = newFolder();
  sh(
    repo,
    `git init -q && git add -A && git commit -qm "chore: start" && git repack -adq && git clone -q --bare . "${remote}"`,
  );
  sh(
    repo,
    `git remote add origin "${remote}" && git fetch -q && git switch -qc work && git push -qu origin work && ${install}`,
  );
  return repo;
}

/** Edits and stages `count` files, and returns their paths. */
export function stageEdits(repo, count, version) {
  const edits = Object.fromEntries(
    Array.from({ length: count }, (_, number) => [sourceFile(number), sourceText(number, version)]),
  );
  write(repo, edits);
  start(repo, 'git', ['add', '-A']);
  return Object.keys(edits);
}

export function commit(repo, message = 'feat: raise the version of the first parts') {
  start(repo, 'git', ['commit', '-q', '-m', message]);
}
