import { readFileSync, writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { needs } from '../support/programs.js';
import { BROKEN_ON_MOBILE, MAIN, STYLES, states, visualCheck, viteRepo } from '../visual/apps.js';

needs('chromium')(
  'a CSS change that breaks only the mobile layout blocks the seal until a person approves it',
  async () => {
    const repo = viteRepo({ linked: true });
    expect(repo.commit({ 'src/styles.css': BROKEN_ON_MOBILE }, 'feat: tighten the plans').status).toBe(0);
    expect(repo.run('kernel ship seal')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Next: kernel visual capture'),
    });
    expect((await repo.atTerminal('kernel approve visual')).output).toContain('no screenshots of this content');

    const { json: first, status } = repo.run('kernel visual capture --json');
    expect(states(first)).toEqual([
      '/pricing mobile changed',
      '/ mobile identical',
      '/ desktop identical',
      '/pricing desktop identical',
    ]);
    expect([status, first.passed]).toEqual([0, false]);
    const [changed, , desktop] = first.shots;
    const widthOf = (path) => PNG.sync.read(readFileSync(path)).width;
    expect([changed.before, desktop.after].map(widthOf)).toEqual([390, 1280]);
    expect(widthOf(changed.diff)).toBe(widthOf(changed.after));
    expect(changed.changedPixels).toBeGreaterThan(1000);
    expect(repo.sh('git status --porcelain')).toBe('');

    const blocked = repo.run('kernel ship seal');
    expect(blocked.status).toBe(1);
    expect(blocked.stderr).toContain('No person has approved the screenshots. Changed: /pricing on mobile.');
    expect(repo.run('kernel workspace finish --run').stderr).toContain('visual is missing');
    expect(repo.sh('git ls-remote origin work')).toBe('');
    expect(repo.run('echo yes | kernel approve visual').stderr).toContain('Only a person can do this');
    expect((await repo.atTerminal('kernel approve visual', { env: { AI_AGENT: '1' } })).status).toBe(1);
    expect((await repo.atTerminal('kernel approve visual', { answer: 'no' })).status).toBe(1);

    // A picture that is not the one taken is shown to nobody.
    const taken = readFileSync(changed.after);
    writeFileSync(changed.after, readFileSync(changed.before));
    expect(repo.run('kernel visual review').stderr).toContain('is missing or was edited');
    writeFileSync(changed.after, taken);
    const review = repo.run('kernel visual review --json');
    expect([review.stderr, review.json.shots]).toEqual(['', first.shots]);
    expect(readFileSync(review.json.page, 'utf8')).toContain(taken.toString('base64'));

    expect((await repo.atTerminal('kernel approve visual --reason "Two columns are meant"')).status).toBe(0);
    expect(repo.sh('kernel ship seal --markdown')).toMatch(
      /visual: Test &lt;test@example.com&gt; approved the screenshots on \S+ \S+ UTC \(Two columns are meant\)\. Changed: \/pricing on mobile\./,
    );

    repo.commit({ 'README.md': '# Fernhill\n' }, 'docs: name the project');
    repo.sh('kernel workspace finish --run');
    expect(repo.sh('git ls-remote origin work')).toContain(repo.sh('git rev-parse HEAD'));

    // Any code can change the screen, so it takes new shots; the approval holds where they are the same.
    repo.commit({ 'src/main.js': `${MAIN}document.title += '!';\n` }, 'feat: add cheer to the title');
    expect(visualCheck(repo).status).toBe('stale');
    expect(repo.run('kernel visual capture').stderr).toContain('before: 4 shots (reused)');
    expect(repo.run('kernel ship seal').status).toBe(0);

    repo.commit({ 'src/styles.css': BROKEN_ON_MOBILE.replace('#cfdcc9', '#cfdcc8') }, 'fix: shift the border colour');
    expect(repo.run('kernel visual capture').status).toBe(0);
    expect(repo.run('kernel ship seal').stderr).toContain('The screen changed after it was approved.');

    repo.commit({ 'src/styles.css': `${STYLES}.unused { color: red; }\n` }, 'fix: restore the plans');
    expect(repo.run('kernel visual capture').status).toBe(0);
    const seal = repo.run('kernel ship seal --json').json;
    expect([seal.isInterfaceUnseen, seal.approvals]).toEqual([false, []]);
    expect(seal.markdown).toContain(
      '### Measured\n\n- visual: Before and after are identical on every route: / on mobile and desktop; /pricing on mobile and desktop.',
    );
    expect(seal.markdown).not.toContain('not measured');
  },
  600_000,
);
