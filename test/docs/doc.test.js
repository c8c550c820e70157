import { describe, expect, it } from 'vitest';
import { readingsOfDate } from '../../src/docs/files/dates.ts';
import { parseDoc } from '../../src/docs/files/doc.ts';
import { formatFrontmatter, parseFrontmatter } from '../../src/docs/files/frontmatter.ts';

const CLEAN =
  '---\nstatus: active\nread_policy: on-demand\nupdated: 2026-03-25\ncovers:\n  - src/{a,b}/**\n  - lib/x.js\n---\n# Title\n';
const facts = (text) => {
  const { offset: _offset, ...rest } = parseDoc('a.md', text);
  return rest;
};

describe('a doc as people save it', () => {
  it.each([
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
    ['an empty first line', `\n${CLEAN}`],
    ['spaces after the dashes', CLEAN.replaceAll('---', '---  ')],
    ['other letter case', CLEAN.replace('status: active', 'Status: ACTIVE').replace('on-demand', 'On Demand')],
    ['another spelling of a key', CLEAN.replace('read_policy', 'readPolicy')],
    ['a date with slashes', CLEAN.replace('2026-03-25', '25/03/2026')],
    ['globs on one line', CLEAN.replace(/covers:[^#]*x\.js/, 'covers: src/{a,b}/**, lib/x.js')],
    ['a Windows path', CLEAN.replace('lib/x.js', 'lib\\x.js')],
  ])('reads the same with %s', (_, text) => {
    expect(facts(text)).toEqual(facts(CLEAN));
    expect(facts(text)).toMatchObject({ covers: ['src/{a,b}/**', 'lib/x.js'], date: '2026-03-25', faults: [] });
  });

  it.each([
    ['status: actve', 2, 'Did you mean "active"?'],
    ['status: active\ncover: src/**', 3, 'Did you mean "covers"?'],
    ['status: active\ncovers:\n  - **/*.ts', 4, 'double quotes'],
    ['covers:\n  - !src/old/**', 3, 'double quotes'],
    ['status: active\nStatus: draft', 2, 'appears twice'],
    ['covers:\n  a: b', 2, 'list of text'],
    ['updated: 01/02/2026', 2, '2026-02-01 or 2026-01-02'],
    ['updated: 2026-02-30', 2, 'is not a date'],
  ])('names the line and the cause for %j', (frontmatter, line, cause) => {
    expect(parseDoc('a.md', `---\n${frontmatter}\n---\n`).faults).toEqual([
      { line, message: expect.stringContaining(cause) },
    ]);
  });

  it('says so where the frontmatter is not closed, or the file is UTF-16', () => {
    expect(parseDoc('a.md', '---\nstatus: active\n').faults[0].message).toContain('no closing');
    expect(parseDoc('a.md', Buffer.from(CLEAN, 'utf16le').toString()).faults[0].message).toContain('UTF-16');
  });

  it('takes a value that is still open as absent', () => {
    const open = facts('---\nstatus: NEEDS_HUMAN_INPUT\ncovers: [NEEDS_HUMAN_INPUT]\n---\n');
    expect(open).toMatchObject({ covers: [], faults: [], openKeys: ['status', 'covers'] });
  });

  it('is read on demand without frontmatter, and may have keys of its own', () => {
    expect(facts('# Title\n')).toMatchObject({ readPolicy: 'on-demand', isCurrent: true, faults: [] });
    expect(facts('---\ntitle: A\ntags: [b]\nsidebar_position: 2\n---\n').faults).toEqual([]);
  });
});

it.each(['2026-03-05', '2026/3/5', '20260305', '2026-03-05T23:30:00-05:00', 'March 5, 2026', '5 de marzo de 2026'])(
  'reads the date %s',
  (typed) => expect(readingsOfDate(typed)).toEqual(['2026-03-05']),
);

it('gives back any text that it stored in frontmatter', () => {
  const fields = { a: 'x: y # z', b: ['**/*.ts', '!no', '007', 'null'], c: 'one\n---\ntwo', d: '...' };
  expect(parseFrontmatter(formatFrontmatter(fields, 'body\n'))).toMatchObject({ fields, body: 'body\n' });
});
