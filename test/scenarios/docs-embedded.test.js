import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { doc, embeddedProject } from '../support/docs.js';
import { counted, gatedRepo } from '../support/sandbox.js';

const ORDERS = 'project-docs/architecture/orders.md';
const covering = (body = '# Orders\n') => doc('status: active\ncovers: [src/api/**]', body);
const findings = (repo) =>
  repo.run('kernel docs lint --json').json.findings.map(({ check, path, line }) => [check, path, line]);

it('lists the docs check for a project without a docs home, and asks for init where one is needed', () => {
  const repo = gatedRepo().write({ 'README.md': '[dead](nowhere.md)\n' });
  expect(repo.run('kernel classify --json').json.checks).toEqual(['diff', 'rules', 'docs']);
  expect(repo.commit({}).status).toBe(0);
  expect(repo.run('kernel docs lint')).toMatchObject({ status: 2, stderr: expect.stringContaining('kernel init') });
});

it('finds each kind of fault by file and line, and leaves the folders of the ledger alone', () => {
  const repo = embeddedProject({
    'project-docs/a.md': doc(
      'status: live\ncovers: [src/gone/**]',
      '# A\n\n[1](b.md#no) [2](B.md) [3](b.md#título)\n\n{{todo}} [4](/src/api/) [5](https://example.com/x) [6](../README.md#sample)\n',
    ),
    'project-docs/b.md': '# Título\n',
    'project-docs/tasks/t.md': doc('status: open', '[dead](x.md)\n'),
  });
  repo.sh('rm project-docs/product/scope.md && kernel docs generate');
  expect(repo.run('kernel docs lint')).toMatchObject({
    status: 8,
    stdout: expect.stringMatching(/No frontmatter.*b\.md[\s\S]*is spelt project-docs\/b\.md/),
  });
  expect(findings(repo)).toEqual([
    ['structure', 'project-docs/product/scope.md', undefined],
    ['frontmatter', 'project-docs/a.md', 2],
    ['link', 'project-docs/a.md', 8],
    ['link', 'project-docs/a.md', 8],
    ['placeholder', 'project-docs/a.md', 10],
    ['covers', 'project-docs/a.md', undefined],
  ]);
});

it('lints what is staged at commit, in the folder that the policy in force names', () => {
  const config = { docs: './handbook/', checks: { test: counted('test') } };
  const repo = embeddedProject(
    { 'handbook/old.md': '[dead](x.md)\n', 'handbook/to.md': '# To\n', 'handbook/from.md': '[to](to.md)\n' },
    config,
  );
  repo.sandbox.takeRuns();
  repo.sh('git switch -qc work');
  repo.write({ 'handbook/new.md': '[dead](x.md)\n' }).sh('git add -A');
  repo.write({ 'handbook/new.md': 'Mended on disk only.\n', 'kernel.json': { ...config, docs: 'elsewhere' } });
  expect(repo.run('git commit -m "docs: add"').stderr).toContain('handbook/new.md:1: The link to x.md is broken');
  repo.sh('git checkout kernel.json');
  expect(repo.commit({}).status).toBe(0);
  expect(repo.sandbox.takeRuns()).toEqual([]);
  expect(repo.run('git rm -q handbook/to.md && git commit -m "docs: drop"').stderr).toContain('handbook/from.md:1');
});

it('refuses a branch that changes covered code without its doc, until a trailer or the doc says why', () => {
  const repo = embeddedProject({ [ORDERS]: covering() });
  const work = repo.worktree('work');
  expect(work.commit({ 'src/api/orders.js': '2\n' }).status).toBe(0);
  expect(work.run('git push origin HEAD')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${ORDERS}: It covers src/api/orders.js`),
  });
  expect(work.run('kernel verify --base origin/main --json').json.findings).toMatchObject([
    { check: 'docs', path: ORDERS },
  ]);
  expect(findings(work)).toEqual([['stale', ORDERS, undefined]]);

  work.sh('git commit --amend --no-edit --trailer "Docs-Unaffected: only a rename"');
  work.commit({ 'src/api/orders.js': '3\n' });
  expect(work.sh('git push -q origin HEAD && kernel docs lint >/dev/null && kernel ship seal --markdown')).toContain(
    'Docs-Unaffected: only a rename',
  );

  work.sh('git switch -qc other origin/main');
  work.commit({ [ORDERS]: covering('# Orders, changed\n') });
  work.sh('git push -q origin HEAD');
  work.commit({ 'src/api/more.js': '1\n' });
  work.sh('git push -q origin HEAD && kernel docs lint');

  repo.sh('git merge -q --no-ff --no-edit other && git merge -q --no-ff --no-edit work');
  expect(findings(repo)).toEqual([]);
  repo.commitUnchecked({ 'src/api/more.js': '2\n' });
  expect(findings(repo)).toEqual([['stale', ORDERS, undefined]]);
  expect(findings(repo.write({ [ORDERS]: covering('# Being mended\n') }))).toEqual([]);
});

it('gives the context for a path, with the rules of its mistakes, and says what it left out', () => {
  const repo = embeddedProject({
    [ORDERS]: covering(`# Orders\n\n${'Totals are in cents. '.repeat(100)}\n`),
    'project-docs/old.md': doc('status: Archived\nread_policy: always', 'Retired text\n'),
    'project-docs/closed.md': doc('read_policy: never-default\ncovers: src/**', 'Closed text\n'),
  });
  repo.sandbox.home.write({ 'private.md': doc('read_policy: always', 'Private text\n') });
  symlinkSync(join(repo.sandbox.home.path, 'private.md'), join(repo.path, 'project-docs/linked.md'));
  const mistake = `--what 'Wrote {{x}} and [a](b) $(id)' --cause Floats --prevention 'Use: "cents" # always' --scope 'src/api/**'`;
  const { id, path } = repo.run(`kernel new mistake ${mistake} --date 'March 5, 2026' --json`).json;
  expect(path).toBe(`project-docs/memory/mistakes/${id}.md`);
  expect(repo.read(path)).toMatch(/date: 2026-03-05[\s\S]*Wrote \{\{x\}\} and \[a\]\(b\) \$\(id\)/);
  expect(repo.commit({}).status).toBe(0);
  expect(repo.run(`kernel new mistake ${mistake} --date 01/02/2026`).status).toBe(2);

  for (const context of [repo.at('src').sh('kernel context api/not-yet.js'), repo.sh('kernel context src/')]) {
    expect(context).toMatch(/closed\.md[\s\S]*Use: "cents" # always[\s\S]*# Inventory[\s\S]*Totals are in cents/);
    expect(context).not.toMatch(/Retired text|Closed text|Private text|# Vision|<!--/);
  }
  expect(repo.sh('kernel context README.md')).not.toContain('cents');
  const tight = repo.run('kernel context src/api --budget 1800 --json').json;
  expect(tight.leftOut).toEqual([ORDERS]);
  expect(tight.text.length).toBeLessThanOrEqual(1800);
  expect(repo.write({ [ORDERS]: doc('read_policy: always', 'Now for all\n') }).sh('kernel context')).toContain(
    'Now for all',
  );
  expect(repo.run('kernel context ../elsewhere').status).toBe(2);
});

it('closes a session with its notes, the stale docs and the unpushed work, and commits nothing', () => {
  const repo = embeddedProject({ [ORDERS]: covering() });
  repo.sh('git switch -qc work');
  const head = repo.commitUnchecked({ 'lib/a.js': '1\n' });
  repo.write({ 'src/api/orders.js': '2\n' });
  const closed = repo.run(
    'kernel session close --decision A --decision B --rule "Round last" --handoff "Next: refunds" --json',
  );
  expect(closed.status).toBe(0);
  expect(closed.json).toMatchObject({ stale: [{ path: ORDERS }], unpushed: [{ branch: 'work', commits: 1 }] });
  expect(repo.read(closed.json.files[0])).toContain('## Decisions\n\n- A\n- B\n');
  expect(repo.sh('git rev-parse HEAD')).toBe(head);
  expect(repo.sh('kernel context')).toMatch(/Round last[\s\S]*Next: refunds/);
  expect(repo.sh('git switch -q main && kernel context')).not.toContain('Next: refunds');
  expect(repo.write({ 'project-docs/a.md': '[dead](x.md)\n' }).run('kernel session close --summary C')).toMatchObject({
    status: 8,
    stdout: expect.stringMatching(/Next: mend these.*\n +Next: git .*sessions/),
  });
});
