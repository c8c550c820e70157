import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { needs } from '../support/programs.js';
import { checkouts, counted, gatedRepo, projectRoot, Sandbox } from '../support/sandbox.js';

const config = { commits: { conventional: true }, checks: { check: counted('check', 'test ! -e bad.js') } };
const isGated = (repo, env) =>
  repo
    .write({ 'bad.js': '' })
    .run('git add -A && git commit -m "feat: add it"', { env })
    .output.includes('check failed');

describe.each(checkouts)('in a $checkout', ({ linked }) => {
  it('--no-verify gets no commit through, however it is spelled, nor with the pass of an earlier attempt', () => {
    const repo = gatedRepo(config, { 'a.js': '' }, { linked });
    expect(repo.commit({ 'a.js': 'new\n' }, 'no type').status).toBe(1);
    for (const flags of ['--no-verify -m', '-n -m', '-anm', '--no-veri --amend -m', '--allow-empty -n a.js -m']) {
      expect(repo.run(`git commit ${flags} "feat: add it"`).output, flags).toContain('The checks were skipped');
    }
    expect(repo.run('git commit -m "feat: add it"', { env: { KERNEL_PROBE: '1' } }).status).toBe(1);
    expect(repo.sh('git rev-list --count HEAD')).toBe('1');
  });

  it('merges, reverts, cherry-picks and rewording are not taken for --no-verify', () => {
    const repo = gatedRepo(config, {}, { linked });
    repo.commit({ 'a.js': '' });
    repo.sh(
      `git switch -qc side main && git cherry-pick -e work && git revert HEAD --edit && git revert HEAD --no-edit &&
      git commit --allow-empty --fixup HEAD && git rebase -i --autosquash --force-rebase main &&
      GIT_SEQUENCE_EDITOR="perl -pi -e s/^pick/reword/" git rebase -i main && git switch -q work && git merge --no-ff side --edit`,
      { env: { GIT_EDITOR: 'true', GIT_AUTHOR_DATE: '2020-01-01T00:00:00Z' } },
    );
    expect(repo.sh('git rev-list --merges --count HEAD')).toBe('1');
  });

  it('a normal commit starts Node twice at most', () => {
    const repo = gatedRepo(config, {}, { linked });
    const spy = repo.sandbox.folder('spy');
    spy.write({ node: `#!/bin/sh\necho "node $2" >> "$RUNS"\nexec "${process.execPath}" "$@"\n` }, { mode: 0o755 });
    repo.write({ 'a.js': '' }).sh(`git add -A && PATH="${spy.path}:$PATH" git commit -F -`, { input: 'feat: add it' });
    expect(repo.sandbox.takeRuns()).toEqual(['node pre-commit', 'check', 'node commit-msg']);
    spy.write({ message: 'feat: add one file\n' });
    for (const options of ['-qm "feat: add a file" --message="With a body."', `-F "${spy.path}/message"`]) {
      repo.sh(`PATH="${spy.path}:$PATH" git commit --amend ${options}`);
      expect(repo.sandbox.takeRuns()).toEqual([
        'node pre-commit',
        ...(process.platform === 'linux' ? [] : ['node commit-msg']),
      ]);
    }
    repo.sh(`bash -c 'git commit --amend -F <(echo "feat: read a pipe")'`);
    expect(repo.sh('git log -1 --format=%s')).toBe('feat: read a pipe');
  });

  it('the message that git stores is judged, even where the command line shows a good one', () => {
    const repo = gatedRepo(config, {}, { linked });
    expect(repo.run('git commit --allow-empty --message="no type" -m "feat: add it"').status).toBe(1);
    expect(
      repo.run('git commit --allow-empty -em "feat: add it"', { env: { GIT_EDITOR: 'echo no type >' } }).status,
    ).toBe(1);
  });

  it('refuses, with the remedy, once kernel is gone', () => {
    const repo = gatedRepo(config, {}, { linked });
    const copy = repo.sandbox.folder('copy');
    for (const name of ['dist', 'hooks']) cpSync(join(projectRoot, name), join(copy.path, name), { recursive: true });
    repo.sh(`node "${copy.path}/dist/cli/kernel.cjs" install-hooks && rm -r "${copy.path}"`);

    const { status, output } = repo.commit({ 'a.js': '' });
    expect(status).toBe(1);
    expect(output).toContain('Next: install kernel again, then: kernel install-hooks');
    expect(repo.run('kernel doctor').output).toContain('no longer where the hooks expect it');
    repo.sh('kernel doctor --fix && git commit -m "feat: add it"');
  });

  it("a client with neither node nor the checks' programs on its PATH still gets the gate", () => {
    const repo = gatedRepo({ checks: { check: { run: 'own-tool' } } }, {}, { linked });
    const [tools, bare] = [repo.sandbox.folder('tools'), repo.sandbox.folder('bare')];
    tools.write({ 'own-tool': '#!/bin/sh\necho "ran $NODE_EXTRA_CA_CERTS" >> "$RUNS"\n' }, { mode: 0o755 });
    repo.sh(`PATH="${tools.path}:$PATH" kernel install-hooks && ln -s "$(command -v git)" "${bare.path}"`);

    repo
      .write({ 'a.js': '' })
      .sh(`git add -A && PATH="${bare.path}" NODE_EXTRA_CA_CERTS=/dev/null git commit -m "Add it"`);
    expect(repo.sandbox.takeRuns()).toEqual(['ran /dev/null']);
  });

  it('under a Node that is too old, the one that installed the hooks takes over', () => {
    const repo = gatedRepo(config, {}, { linked });
    const old = repo.sandbox.folder('old');
    old.write({
      'as-old.cjs':
        "Object.defineProperty(process.versions, 'node', { value: '16.0.0' }); delete globalThis.TextDecoder;",
    });
    old.write({ node: `#!/bin/sh\nexec "${process.execPath}" -r "${old.path}/as-old.cjs" "$@"\n` }, { mode: 0o755 });
    expect(isGated(repo, { PATH: `${old.path}:${repo.sandbox.env.PATH}` })).toBe(true);
  });

  it('a global core.hooksPath keeps running, and nothing outside the repository is written', () => {
    const sandbox = new Sandbox();
    const main = sandbox.repo({ 'kernel.json': config });
    sandbox.home.write(
      {
        'hooks/pre-commit': '#!/bin/sh\necho global >> "$RUNS"\n',
        'hooks/post-commit': '#!/bin/sh\necho after >> "$RUNS"\n',
      },
      { mode: 0o755 },
    );
    main.sh('git config --global core.hooksPath "~/hooks"');
    const home = () => sandbox.home.sh('find . -type f -exec cksum {} + | sort');
    const before = home();
    main.sh('kernel install-hooks');

    const repo = linked ? main.worktree('work') : main;
    repo.commit({ 'a.js': '' });
    expect([sandbox.takeRuns(), home()]).toEqual([['global', 'check', 'after'], before]);
  });

  it('a core.hooksPath that is set, changed or unset later is followed, and the gate stays', () => {
    const repo = gatedRepo(config, {}, { linked });
    const hook = (word) => `#!/bin/sh\necho ${word} >> "$RUNS"\n`;
    const callsBack = `${hook('global')}"$(git rev-parse --git-common-dir)/hooks/pre-commit"\n`;
    repo.sandbox.home.write({ 'hooks/pre-commit': callsBack }, { mode: 0o755 });
    repo.write({ '.githooks/pre-commit': hook('local') }, { mode: 0o755 });
    for (const [setting, chained] of [
      ['--global core.hooksPath "~/hooks"', ['global']],
      ['core.hooksPath /dev/null', []],
      ['core.hooksPath .githooks', ['local']],
      ['--unset core.hooksPath', ['global']],
    ]) {
      repo.sh(`git config ${setting}`);
      expect([isGated(repo), repo.sandbox.takeRuns()], setting).toEqual([true, [...chained, 'check']]);
    }
  });

  it('doctor finds a worktree whose core.hooksPath was rewritten, and mends it from another', () => {
    const repo = gatedRepo(config, {}, { linked });
    const other = repo.worktree('other');
    repo.sh('git config extensions.worktreeConfig true && git config --worktree core.hooksPath /dev/null');

    const { status, output } = other.run('kernel doctor');
    expect(status).toBe(8);
    expect(output).toContain(
      `git does not reach pre-commit, prepare-commit-msg, commit-msg, pre-push in ${repo.path}:`,
    );
    expect(output).toContain(`git reaches every hook in ${other.path}`);
    expect(other.sh('kernel doctor --fix')).toContain('fixed');
    expect(isGated(repo)).toBe(true);
  });
});

it('the hooks hold after the repository is moved', () => {
  const sandbox = new Sandbox();
  sandbox
    .repo({ 'kernel.json': config })
    .sh('git config core.hooksPath .githooks && kernel install-hooks && mv ../repo ../moved');
  const moved = sandbox.folder('moved');
  const linked = moved.worktree('work');
  expect(isGated(moved)).toBe(true);
  expect(moved.run('kernel doctor').status).toBe(8);
  moved.sh('kernel doctor --fix');
  expect(isGated(linked)).toBe(true);
});

it('doctor finds hooks that are missing, not executable or bypassed, a broken config and missing programs', () => {
  const manifest = { scripts: { lint: 'FORCE=1 no-such-linter . 2>&1 | cat' } };
  const repo = new Sandbox().repo({ 'kernel.json': { checks: { ...config.checks } }, 'package.json': manifest });
  const problems = () =>
    repo
      .run('kernel doctor --json')
      .json.diagnoses.filter(({ status }) => status === 'problem')
      .map(({ message }) => message);
  expect(problems()).toEqual(['the hooks are not installed']);

  for (const damage of [
    'true',
    'chmod -x .git/hooks/commit-msg',
    'rm .git/hooks/pre-push',
    'printf "[core]\\nhooksPath = elsewhere\\n" >> .git/config',
  ]) {
    repo.sh(damage);
    expect(problems(), damage).toHaveLength(1);
    repo.sh('kernel doctor --fix');
  }
  expect(isGated(repo)).toBe(true);

  repo.write({ 'kernel.json': '{ nope' });
  expect(problems()).toEqual([expect.stringContaining('kernel.json:1:3')]);
  repo
    .write({ 'kernel.json': { checks: { lint: { run: 'npm run lint' } } } })
    .sh('kernel uninstall-hooks && kernel install-hooks');
  expect(problems()).toEqual(['the check lint cannot find no-such-linter']);
});

needs('shellcheck')('the installed shims are POSIX sh that shellcheck accepts, under an awkward path too', () => {
  const repo = new Sandbox().repo({ 'kernel.json': config }, { name: "it's a [repo] $HOME" });
  repo.sh('git config core.hooksPath .githooks && kernel install-hooks');
  const folder = dirname(repo.sh('git rev-parse --git-path hooks/pre-commit'));
  expect(
    repo.run(`shellcheck --shell=sh "$SHIMS"/* "${projectRoot}/hooks/shim.sh"`, { env: { SHIMS: folder } }).output,
  ).toBe('');
  expect(isGated(repo.worktree('work'))).toBe(true);
});

it('the commands say so when git no longer reaches the hooks', () => {
  const repo = gatedRepo(config);
  expect(repo.run('kernel ship status').stderr).toBe('');
  repo.sh('rm .git/hooks/pre-commit');
  for (const command of ['kernel', 'kernel ship status'])
    expect(repo.run(command).stderr).toContain('kernel doctor --fix');
});
