import { describe, expect, it } from 'vitest';
import { as, edit, newTask, taskFiles } from '../ledger/set-up.js';
import { counted, gatedRepo, Sandbox } from '../support/sandbox.js';

const checks = { unit: counted('unit', 'test -f src/fixed.js', { stage: 'seal' }), lint: counted('lint') };
const sources = { 'src/a.js': 'a\n' };

describe('the task cycle', () => {
  it('goes from a claim over a red and a green verifier to a record of what ran', () => {
    const repo = gatedRepo({ checks }, sources);
    const { id, path } = newTask(repo, 'Round the totals', '--verify unit');
    expect(repo.sh('kernel context')).toContain(`- ${id} Round the totals`);
    expect(repo.run('kernel done').status).toBe(4);

    repo.sh(`kernel claim ${id.slice(5, 9).toUpperCase()}`);
    repo.sh('kernel log -- "- the cause is \\$(rounding)"');
    expect(repo.sh('kernel context')).toMatch(/Your task[\s\S]*- Totals match[\s\S]*- the cause is \$\(rounding\)/);
    repo.sh(`kernel show ${id} | cmp - ${path}`);

    const red = repo.run('kernel done');
    expect([red.status, repo.sandbox.takeRuns()]).toEqual([1, ['unit']]);
    expect(repo.run(`kernel show ${id} --json`).json.status).toBe('open');

    repo.write({ 'src/fixed.js': 'b\n' });
    const { status, evidence, files } = repo.run('kernel done --json').json;
    expect([status, repo.sandbox.takeRuns()]).toEqual(['done', ['unit']]);
    expect(evidence[1]).toMatch(/^unit passed: `echo unit.*` exited 0 at .* on tree \w{40}, output sha256 \w{64}$/);
    expect(files).toHaveLength(3);
    expect(repo.commit({}).status).toBe(0);
    expect(repo.run('kernel check').status).toBe(0);
    expect(repo.run(`kernel claim ${id}`).status).toBe(4);
  });

  it('lets nobody soften criteria or verifiers once a task is claimed', () => {
    const repo = new Sandbox().repo({ 'kernel.json': { checks }, ...sources, 'src/fixed.js': '' });
    const { id } = newTask(repo, 'Round the totals', '--verify unit');
    repo.sh(`kernel claim ${id}`);
    expect(repo.run(`kernel amend ${id} --drop-criteria 'Totals match'`, as('other')).status).toBe(6);
    expect(repo.run(`kernel amend ${id} --add-verify lint`).status).toBe(6);

    let undo = edit(repo, id, 'Totals match', 'Totals nearly match');
    expect(repo.run('kernel done')).toMatchObject({ status: 6, stderr: expect.stringContaining('criteria changed') });
    expect(repo.run(`kernel claim ${id}`).status).toBe(6);
    expect(repo.run('kernel check --json')).toMatchObject({ status: 8, json: { findings: [{ check: 'frozen' }] } });
    undo();
    undo = edit(repo, id, '- unit', '- lint');
    expect(repo.run('kernel done').status).toBe(6);
    undo();
    repo.write({ 'kernel.json': { checks: { ...checks, unit: { run: 'true' } } } });
    expect(repo.run('kernel done')).toMatchObject({ status: 6, stderr: expect.stringContaining('definitions') });
    expect(repo.sandbox.takeRuns()).toEqual([]);

    edit(repo, id, 'Totals match', 'Anything goes');
    expect(repo.run('kernel done').stderr).toContain('Claimed criterion: Totals match');
    repo.sh('kernel release --reason "Too strict"');
    const agent = { env: { CODEX_THREAD_ID: '1' } };
    const refused = repo.run(`kernel claim ${id} --json`, agent);
    expect(refused.status).toBe(6);
    repo.sh(refused.json.error.next, agent);
    const soften = `kernel amend ${id} --drop-criteria 'Totals match' --add-criteria 'Totals are close'`;
    expect(repo.run(soften, agent).status).toBe(6);
    repo.sh(soften);
    repo.sh(`kernel claim ${id}`, agent);
    expect(repo.sh(`kernel show ${id} --log`)).toMatch(/Too strict\n.*definitions changed[\s\S]*Dropped from criteria/);
  });

  it('needs a green gate for a task without a verifier, also for work committed on the default branch', () => {
    const repo = new Sandbox().repo({ 'kernel.json': { checks }, ...sources });
    repo.sh(`kernel claim ${newTask(repo).id}`);
    repo.commitUnchecked({ 'src/a.js': 'changed\n' });
    expect(repo.run('kernel done').status).toBe(1);
    repo.commitUnchecked({ 'src/fixed.js': '' });
    expect(repo.run('kernel done --json').json.checks.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['diff', 'unit', 'lint']),
    );
  });

  it('takes no verifier that had no file to work on for a pass', () => {
    const repo = new Sandbox().repo({ 'kernel.json': { checks: { each: { run: 'true {files}', files: ['*.ts'] } } } });
    repo.sh(`kernel claim ${newTask(repo, 'Typed', '--verify each').id}`);
    expect(repo.run('kernel done')).toMatchObject({ status: 1, stderr: expect.stringContaining('did not run') });
  });

  it('merges the logs of two branches without a merge driver', () => {
    const repo = new Sandbox().repo(sources);
    const { id } = newTask(repo);
    repo.commitUnchecked({});
    for (const branch of ['one', 'two']) {
      repo.sh(`git switch -qc ${branch} main && kernel log --task ${id} "From ${branch}"`);
      repo.commitUnchecked({});
    }
    repo.sh('git merge -q --no-edit one');
    expect(repo.run(`kernel show ${id} --json`).json.log.map(({ text }) => text)).toEqual(['From one', 'From two']);
  });
});

describe('planning', () => {
  it('orders, draws and guards what blocks what', () => {
    const repo = new Sandbox().repo(sources);
    const alone = newTask(repo, 'Alone', '--scope web/');
    const first = newTask(repo, 'First');
    const second = newTask(repo, 'Second "] --> x', `--blocked-by ${first.id}`);
    const third = newTask(repo, 'Cálculo', `--blocked-by ${second.id}`);
    const vague = repo.run('kernel new task --json --title Vague --scope src').json;

    expect(repo.sh('kernel context')).toContain(`- ${first.id} First (unblocks 2)\n- ${alone.id} Alone\n(1 task left`);
    expect(repo.at('src').sh('kernel context a.js')).not.toContain('Alone');
    expect(repo.sh(`kernel graph ${second.id}`).split('\n')).toEqual([
      `${first.id} [open] First`,
      `  ${second.id} [blocked] Second "] --> x`,
      `    ${third.id} [blocked] Cálculo`,
    ]);
    expect(repo.sh('kernel graph --mermaid')).toContain('Second #34;#93; --#62; x"]');
    const refusal = (command) => repo.run(`${command} --json`);
    expect(refusal(`kernel amend ${first.id} --add-blocked-by ${third.id}`).json.error.message).toContain('cycle');
    expect(refusal(`kernel claim ${second.id}`)).toMatchObject({
      status: 4,
      json: { error: { next: `kernel claim ${first.id}` } },
    });
    expect(refusal(`kernel claim ${vague.id}`)).toMatchObject({
      status: 4,
      stdout: expect.stringMatching(/no criteria/),
    });

    const found = (flags) => repo.run(`kernel find --json ${flags}`).json.items.map(({ id }) => id);
    expect(found('CALCULO totals')).toEqual([third.id]);
    expect(found('--status blocked --type task')).toEqual([second.id, third.id]);
    expect(found('--scope web/page.js')).toEqual([alone.id]);
    expect(found('--scope web/')).toEqual([alone.id]);
    expect(repo.run('kernel review --json').json).toMatchObject({
      deadScopes: [{ id: alone.id, glob: 'web/' }],
      withoutCriteria: [{ id: vague.id }],
    });

    repo.sh(`kernel close ${first.id} --reason "Not needed" && kernel claim ${second.id}`);
    expect(refusal(`kernel claim ${alone.id}`)).toMatchObject({
      status: 4,
      stdout: expect.stringMatching(/holds .* already/),
    });
  });

  it('refuses bad input by its cause, and writes nothing', () => {
    const repo = new Sandbox().repo({ 'kernel.json': { checks }, ...sources });
    const { id } = newTask(repo);
    newTask(repo);
    const causes = {
      'new task --title T': 'scope',
      'new task --title T --scope src --criteria': 'criteria',
      "new task --title ' ' --scope src": 'title is empty',
      [`new task --title ${'x'.repeat(201)} --scope src`]: 'longer than 200',
      'new task --title T --scope ../elsewhere': 'outside the repository',
      'new task --title T --scope src --verify unti': 'Did you mean "unit"',
      'new task --title T --scope src --blocked-by ffffffffffff': 'no task',
      'show ../../README': 'no task or decision',
      'show task-': 'several ids',
      [`amend ${id} --criteria Other`]: 'never replaced',
      [`amend ${id} --drop-scope 'src/**'`]: 'scope is required',
      [`amend ${id} --constraint None`]: 'no field',
      [`claim ${id} --ttl 5`]: 'not a time',
    };
    const before = repo.sh('cat project-docs/tasks/*.md');
    for (const [command, cause] of Object.entries(causes)) {
      expect(repo.run(`kernel ${command}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    }
    expect(repo.sh('cat project-docs/tasks/*.md')).toBe(before);
  });

  it('keeps every one of several amendments made at once', async () => {
    const repo = new Sandbox().repo(sources);
    const { id } = newTask(repo);
    await Promise.all([1, 2, 3, 4].map((n) => repo.start(`kernel amend ${id} --add-criteria ${n}`).done));
    expect(repo.run(`kernel show ${id} --json`).json.criteria.sort()).toEqual(['1', '2', '3', '4', 'Totals match']);
  });

  it('keeps a local task out of the worktree, and shows it in every worktree', () => {
    const repo = new Sandbox().repo(sources, { remote: true });
    const { id } = newTask(repo, 'Mine', '--local');
    const linked = repo.worktree('work');
    linked.sh(`kernel claim ${id} && kernel log Begun && kernel done`);
    expect(repo.sh(`kernel show ${id}`)).toContain('status: done');
    expect(linked.sh('git status --porcelain && git ls-remote origin "refs/kernel/*"')).toBe('');
  });
});

describe('damage', () => {
  it('names each faulty file, and hides no other', () => {
    const repo = new Sandbox().repo(sources);
    const [damaged, forged, reopened, commented] = ['A', 'B', 'C', 'D'].map((title) => newTask(repo, title).id);
    const waiting = newTask(repo, 'E', `--blocked-by ${forged}`).id;
    repo.sh(`kernel close ${reopened} --reason No`);
    edit(repo, damaged, /scope:[\s\S]*/, 'sco');
    edit(repo, forged, 'status: open', 'status: done');
    edit(repo, reopened, /status: closed([\s\S]*)finished:[\s\S]*/, 'status: open$1---\n');
    edit(repo, commented, 'title: "D"', 'title: Mend #12');
    edit(repo, waiting, 'blocked_by:', 'blocked_by:\n  - task-000000000000');

    const listed = repo.run('kernel find');
    expect([listed.status, listed.stdout.trim().split('\n').length]).toEqual([0, 4]);
    expect(listed.stderr).toContain(`${damaged}.md: The frontmatter has no closing`);
    expect(listed.stdout).toMatch(new RegExp(`${forged} +open`));
    expect(repo.sh('kernel context')).toContain(`${damaged}.md`);
    expect(repo.run(`kernel amend ${commented} --title Other`).status).toBe(8);
    const { status, json } = repo.run('kernel check --json');
    expect(status).toBe(8);
    expect(Object.fromEntries(json.findings.map(({ path, check }) => [/task-\w+/.exec(path)[0], check]))).toEqual({
      [damaged]: 'parsing',
      [forged]: 'status',
      [reopened]: 'status',
      [commented]: 'round-trip',
      [waiting]: 'reference',
    });
  });

  it('leaves no half-written file when it is killed in the middle of any write', () => {
    const repo = new Sandbox().repo(sources);
    const { id } = newTask(repo);
    repo.sandbox.home.write({
      'kill.cjs': `const fs = require('node:fs'), write = fs.writeFileSync;
        let left = Number(process.env.KILL_AT);
        fs.writeFileSync = (path, content, options) => {
          if (--left > 0) return write(path, content, options);
          write(path, content.slice(0, content.length / 2), options);
          process.kill(process.pid, 'SIGKILL');
        };`,
    });
    const kills = [
      ['new task --title T --scope src', 1],
      [`log --task ${id} Note`, 1],
      [`amend ${id} --add-scope web`, 1],
      [`close ${id} --reason No`, 1],
      [`close ${id} --reason No`, 2],
    ];
    for (const [command, at] of kills) {
      const env = { KILL_AT: String(at), NODE_OPTIONS: `--require ${repo.sandbox.home.path}/kill.cjs` };
      expect(repo.run(`kernel ${command} || exit 99`, { env }).status).toBe(99);
      // This stands for the ten seconds after which a killed writer's lock lapses.
      repo.sh('touch -c -t 200001010000 .git/kernel/ledger/writer.lock');
      expect(repo.run('kernel check --json').json.findings).toEqual([]);
    }
    expect(taskFiles(repo)).toEqual([`${id}.md`]);
    expect(repo.run(`kernel show ${id} --json`).json).toMatchObject({ status: 'closed', scope: ['src/**'] });
  });
});
