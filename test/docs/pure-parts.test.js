import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { globTest } from '../../src/base/glob.ts';
import { PathIndex } from '../../src/base/path-index.ts';
import { fitToBudget } from '../../src/docs/budget.ts';
import { globsFor } from '../../src/docs/files/covers.ts';
import { readMarkup } from '../../src/docs/files/markup.ts';
import { agentGuide } from '../../src/docs/generate/agent-guide.ts';
import { withBlock } from '../../src/docs/generate/blocks.ts';
import { excusesIn } from '../../src/docs/lint/trailers.ts';
import { isSameRemote } from '../../src/project/remote-url.ts';

describe('a generated block', () => {
  const write = (file, text) => withBlock(file, { name: 'index', text }, 'README.md');

  it('leaves every byte around it, in any encoding and with any line ends', () => {
    const bytes = fc.uint8Array({ min: 1 }).map((array) => Buffer.from(array));
    const property = fc.property(bytes, bytes, (before, after) => {
      const file = Buffer.concat([write(before, 'old $& é'), after]);
      const written = write(file, 'new');
      expect(written.subarray(0, before.length)).toEqual(before);
      expect(written.subarray(written.length - after.length)).toEqual(after);
      expect(written.includes('old')).toBe(false);
      expect(write(written, 'new')).toEqual(written);
    });
    fc.assert(property, { seed: 5 });
  });

  it('is found after an editor added a byte order mark and CRLF', () => {
    const saved = Buffer.from(`\uFEFF${write(Buffer.alloc(0), 'a\nb').toString().replaceAll('\n', '\r\n')}`);
    expect(write(saved, 'a\nb')).toEqual(saved);
    const mixed = Buffer.from(saved.toString().replace('\r\n', '\n'));
    expect(write(mixed, 'a\nb')).toEqual(mixed);
  });

  it('refuses a file whose end marker is gone, since it cannot tell where the own text starts', () => {
    expect(() => write(Buffer.from('<!-- kernel:begin index (format 1) -->\nmine\n'), 'x')).toThrow(
      'README.md has a damaged',
    );
  });
});

it('keeps to the budget, cuts no required section, and names all that it leaves out', () => {
  const section = fc.record({ text: fc.string({ minLength: 1, maxLength: 900, size: 'max' }) });
  const property = fc.property(
    fc.array(section, { maxLength: 30 }),
    fc.integer({ min: 400, max: 5000 }),
    (drafts, budget) => {
      const rest = drafts.map(({ text }, at) => ({ title: `t${at}`, text, source: `doc-${at}.md` }));
      const required = { title: 'Constraints', text: 'never cut', source: 'x', isRequired: true };
      const { text, included, leftOut } = fitToBudget([...rest, required], budget);
      expect(text.length).toBeLessThanOrEqual(budget);
      expect(text).toContain('never cut');
      expect(included.length + leftOut.length).toBe(rest.length + 1);
      if (leftOut.length > 0) expect(text.split('## Left out')[1]).toContain(leftOut[0].source);
    },
  );
  fc.assert(property, { seed: 5 });
});

it('finds by the index just what trying every path finds', () => {
  const paths = [
    'a.js',
    'src/a.js',
    'src/api/a.js',
    'src/api-v2/b.ts',
    'app/(shop)/p.tsx',
    'app/[id]/p.tsx',
    'lib/src/a.js',
  ];
  const globs = [
    'src',
    'src/',
    '/a.js',
    'a.js',
    './src/api',
    'src/api*/**',
    '**/src/*',
    '{src,lib}/**',
    'app/(shop)/**',
    'app/[id]/p.tsx',
  ];
  for (const glob of globs) {
    const wanted = paths.filter(globTest([glob, '!*.ts'])).sort();
    expect(wanted, glob).not.toEqual([]);
    expect(new PathIndex(paths).matching([glob, '!*.ts']).toSorted(), glob).toEqual(wanted);
  }
});

it("ties a glob to the repository that it names, else to its doc's folder, else to each", () => {
  const home = { shape: 'satellite', repos: [{ name: 'api' }, { name: 'web' }] };
  expect(globsFor(['a', 'web:b', '!web:c'], 'api/x.md', home, 'web')).toEqual(['b', '!c']);
  expect(globsFor(['a', 'web:b'], 'api/x.md', home, 'api')).toEqual(['a']);
  expect(globsFor(['a', 'web:b'], 'product/x.md', home, 'api')).toEqual(['a']);
  expect(globsFor(['!c', 'web:b'], 'product/x.md', home, 'api')).toEqual([]);
});

it('takes a reason from the trailer in any case or after a squash, and none from an empty one', () => {
  const reasons = (message) => excusesIn([{ message }]);
  expect(reasons('fix: a\n\ndocs-unaffected: only a\n  rename\nSigned-off-by: T\n')).toEqual(['only a rename']);
  expect(reasons('Squashed\n\n    fix: a\n\n    Docs-Unaffected: typo\n\n    more\n')).toEqual(['typo']);
  expect(reasons('fix: a\n\nDocs-Unaffected:\nRefs: 1\n')).toEqual([]);
  expect(reasons('fix: a\n\nDocs-Unaffected: <reason>\n')).toEqual([]);
  expect(reasons('docs: explain the Docs-Unaffected: trailer\n')).toEqual([]);
});

it('sees links and placeholders in prose, with their lines, and none in code', () => {
  const text =
    '# A `b`\n\none\n[x](a.md) `[y](b.md) {{no}}`\n\n```\n[z](c.md)\n```\n\n<img src="d.png">\n\n{{ yes }} [r][1]\n\n[1]: e.md\n# A b\n';
  expect(readMarkup(text)).toMatchObject({
    links: [
      { text: 'a.md', line: 4 },
      { text: 'd.png', line: 10 },
      { text: 'e.md', line: 12 },
    ],
    placeholders: [{ text: '{{ yes }}', line: 12 }],
    anchors: new Set(['a-b', 'a-b-1']),
  });
});

it.each(['en', 'es'])('keeps the agent guide in %s under 80 lines with the largest policy', (docsLanguage) => {
  const rules = Array.from({ length: 100 }, (_, at) => ({ rule: 'forbid', pattern: `x${at}`, message: 'No.\nNever.' }));
  const commits = { language: 'es', conventional: true, commitlint: true };
  const policy = { commits, rules, review: true, visual: {}, modules: ['a/*'], checks: { test: {} } };
  const guide = agentGuide({ shape: 'satellite', prefix: '', config: { docsLanguage, repos: { api: policy } } }, 'api');
  const markerLines = 6;
  expect(guide.split('\n').length + markerLines).toBeLessThan(80);
  expect(guide).toContain('`x19`');
  expect(guide).not.toContain('{{');
});

it('knows one remote by its SSH and HTTPS addresses', () => {
  expect(isSameRemote('git@example.com:team/api.git', 'https://example.com/team/api')).toBe(true);
  expect(isSameRemote('ssh://git@example.com:22/team/api.git', 'https://example.com/team/api/')).toBe(true);
  expect(isSameRemote('git@example.com:team/api.git', 'https://example.com/team/web')).toBe(false);
});
