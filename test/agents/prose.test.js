import { describe, expect, it } from 'vitest';
import { findTics } from '../../src/agents/prose/tics.ts';
import { Sandbox } from '../support/sandbox.js';

const found = (text) => findTics(text).tics.map((tic) => tic.text);

describe('prose', () => {
  it.each([
    [
      "In today's fast-paced world, we delve into a rich tapestry.",
      ["In today's fast-paced world", 'delve', 'tapestry'],
    ],
    ['It’s worth noting that it plays a crucial role.', ["It's worth noting", 'plays a crucial role']],
    ["It's not just a tool—it's a way of life.", ["It's not", '—']],
    ['## 🚀 Start\n\nGreat question! I hope this helps.', ['🚀', 'Great question', 'I hope this helps']],
    [
      'Cabe destacar que juega un papel crucial en la era digital.',
      ['Cabe destacar', 'juega un papel crucial', 'en la era digital'],
    ],
    ['EN CONCLUSIÓN, no solo es rápido, sino también holístico.', ['EN CONCLUSIÓN', 'no solo', 'holístico']],
    ['Sumérgete sin más preámbulos.'.normalize('NFD'), ['Sumérgete', 'sin más preámbulos']],
    ['The hook runs the tests. Mr Delvecchio fostered a cat.', []],
    ['—Hola —dijo Ana—. El informe resume la última sesión.', []],
  ])('finds the tics of %j', (text, tics) => {
    expect(found(text)).toEqual(tics);
  });

  it('skips code, frontmatter, comments and addresses, in the count of words too', () => {
    const text = [
      '---\ntitle: delve\n---',
      'One `delve` two ``a ` delve`` [three](https://example.com/delve) <!-- delve -->',
      '- four\n\n  ~~~js\n  delve()\n  ~~~',
      '````\n```\ndelve\n```\n````',
      '    delve',
      '<pre>delve</pre>',
    ].join('\n\n');
    expect(findTics(text)).toEqual({ words: 4, tics: [] });
  });

  it('gives the place of a phrase, also across a line break', () => {
    const { tics } = findTics('# Title\r\n\r\n`x` is a testament\r\n  to it.\r\nA testament\r\n\r\nto seamless work.');
    expect(tics).toMatchObject([
      { line: 3, column: 8, text: 'a testament to', language: 'en' },
      { line: 7, column: 4, text: 'seamless' },
    ]);
  });

  it('exits 8 above the threshold, and 2 for what it cannot read', () => {
    const plain = 'The hook runs the tests. '.repeat(100);
    const { home } = new Sandbox();
    home.write({
      'good.md': `${plain}We delve.`,
      'bad.md': `\uFEFF${plain}\nMoreover, we delve seamlessly.`,
      'short.md': 'A crucial step.',
      'old.md': Buffer.from('En conclusión, sí.', 'latin1'),
    });
    expect(home.run('kernel prose good.md short.md').status).toBe(0);
    expect(home.run('kernel prose short.md --threshold 0').status).toBe(8);
    const { status, stdout } = home.run('kernel prose good.md bad.md');
    expect(status).toBe(8);
    expect(stdout).toContain('bad.md:2:14: "delve"');
    expect(stdout).toContain('bad.md: 3 in 504 words, 6 per 1,000');
    for (const [args, cause] of [
      ['old.md', 'not UTF-8'],
      ['none.md', 'does not exist'],
      ['.', 'is a folder'],
      ['good.md --threshold x', 'number'],
    ]) {
      expect(home.run(`kernel prose ${args}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    }
  });
});
