import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatSheet, readAnySheet, readPlainSheet } from '../../src/ledger/files/fields.ts';
import { formatItem, parseItem } from '../../src/ledger/files/item.ts';

const TASK = `---
format: 1
id: task-0123456789ab
title: "Round: the totals"
status: open
scope:
  - "src/**"
criteria:
  - "Totals match #1"
blocked_by:
  - task-ba9876543210
---

Background.
`;

const read = (text) => parseItem('task', 'a.md', text);

describe('frontmatter', () => {
  it('gives back any text as it was written, to the quick reader and to a YAML parser alike', async () => {
    const awkward = fc.constantFrom('---', '\n', ': ', ' #', '"', "'", '\\', '- ', '*', 'true', '\u2028', '\0', 'a');
    const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: 'grapheme', maxLength: 1 })) });
    const fields = fc.record({ title: text, blockedBy: fc.array(text, { minLength: 1 }) });
    await fc.assert(
      fc.asyncProperty(fields, async (given) => {
        const written = formatSheet(given, 'Body\n---\n');
        expect(readPlainSheet(written)).toEqual({ fields: given, body: 'Body\n---\n' });
        expect(await readAnySheet(written)).toEqual({ fields: given, body: 'Body\n---\n' });
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('a task file', () => {
  it('is written back byte for byte', async () => {
    expect(formatItem(await read(TASK))).toBe(TASK);
  });

  it.each([
    ['a BOM and CRLF', `\uFEFF${TASK.replaceAll('\n', '\r\n')}`],
    ['other letter case', TASK.replace('status: open', 'Status: Open').replace('blocked_by', 'Blocked-By')],
    ['single quotes', TASK.replaceAll('"', "'")],
    ['a list on one line', TASK.replace('\n  - "src/**"', ' ["src/**"]')],
    ['one value for a list', TASK.replace('\n  - "src/**"', ' src/**')],
    ['an empty optional field', TASK.replace('scope:', 'reason:\nverify:\nscope:')],
  ])('reads the same with %s', async (_name, text) => {
    expect(formatItem(await read(text))).toBe(TASK);
  });

  it.each([
    ['newer kernel', TASK.replace('format: 1', 'format: 2')],
    ['"status" must be one of', TASK.replace('open', 'finished')],
    ['"scope" must list', TASK.replace('scope:\n  - "src/**"\n', '')],
    ['"title" is missing', TASK.replace(/title.*\n/, '')],
    ['merge conflict', TASK.replace('status', `${'<'.repeat(7)} HEAD\nstatus`)],
    ['appears twice', TASK.replace('status: open', 'status: open\nstatus: done')],
    ['no frontmatter', ''],
  ])('says: %s', async (cause, text) => {
    expect((await read(text)).message).toContain(cause);
  });

  it('names a mistyped field, which it would otherwise pass over', async () => {
    expect((await read(TASK.replace('blocked_by', 'blockedby'))).flaws[0].message).toContain('"blocked_by"');
  });
});
