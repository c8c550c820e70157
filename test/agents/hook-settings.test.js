import { describe, expect, it } from 'vitest';
import { entryPrint, mergeHooks } from '../../src/agents/install/hook-settings.ts';
import { contentPrint } from '../../src/agents/install/manifest.ts';

const entry = (matcher) => ({ command: 'kernel guard', matcher });
const own = { command: './notify' };
const merge = (hooks, entries, written = []) =>
  JSON.parse(mergeHooks(JSON.stringify({ hooks }), 'hooks.json', { required: {}, entries }, written)).hooks;

describe('an upgrade', () => {
  const written = [entryPrint('before', entry('Old')), entryPrint('gone', entry('Old'))];

  it('refreshes and removes the entries that kernel wrote, in place', () => {
    const hooks = { before: [entry('Old'), own], gone: [own, entry('Old')] };
    expect(merge(hooks, { before: entry('New') }, written)).toEqual({ before: [entry('New'), own], gone: [own] });
  });

  it('keeps an entry that the user changed, and adds no second one', () => {
    for (const changed of [entry('Mine'), { command: 'npx kernel guard' }, { command: '"/opt/bin/kernel" guard' }]) {
      expect(merge({ before: [changed] }, { before: entry('New') }, written)).toEqual({ before: [changed] });
    }
  });

  it.each([[[]], [{ stop: {} }], [null]])('refuses hooks of the shape %j', (hooks) => {
    expect(() => merge(hooks, { stop: own })).toThrow('not lists by event');
  });

  it.each([
    ['{\n// mine\n}', 'InvalidCommentToken on line 2'],
    ['{"a": 1,}', 'not valid JSON'],
    ['{\0}\0', 'UTF-16'],
  ])('refuses the settings %j, which a client may not read', (text, cause) => {
    expect(() => mergeHooks(text, 'hooks.json', { required: {}, entries: {} }, [])).toThrow(cause);
  });

  it("takes a formatter's changes for none, and a changed word for an edit", () => {
    const text = 'description: "Use it"\n\n| a |\n|---|\n';
    expect(contentPrint(Buffer.from("\uFEFFdescription: 'Use it'\r\n\r\n| a     |\r\n| ----- |\r\n"))).toBe(
      contentPrint(text),
    );
    expect(contentPrint(text.replace('it', 'this'))).not.toBe(contentPrint(text));
  });
});
