import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseEnv, rewriteEnv } from '../../src/workspace/env-file.ts';

const rewrite = (text, variables, adding = []) => rewriteEnv(Buffer.from(text), variables, adding).toString();

it.each([
  ['PORT=3000\n', 'PORT=1\n'],
  ['\uFEFFPORT=3000\r\nA=b\r\n', '\uFEFFPORT=1\r\nA=b\r\n'],
  ['export PORT = "3000" # the web server\n', 'export PORT = 1 # the web server\n'],
  ['PORT= # unset\n', 'PORT= 1 # unset\n'],
  ['PORT=\nA=b', 'PORT=1\nA=b'],
  ["PORT='1000'\nPORT=2000  \n", 'PORT=1\nPORT=1  \n'],
  ['# PORT=3000\nSMTP_PORT=25\n', '# PORT=3000\nSMTP_PORT=25\n'],
  ['KEY="a\nPORT=3000\nb"\nPORT=2\n', 'KEY="a\nPORT=3000\nb"\nPORT=1\n'],
])('replaces only the value in %j', (before, after) => {
  expect(rewrite(before, { PORT: '1' })).toBe(after);
});

it("adds a variable with the file's own line ends, and keeps bytes that are not UTF-8", () => {
  const latin = Buffer.from('CITY=M\xe1laga\r\nA=b', 'latin1');
  expect(rewriteEnv(latin, { PORT: '1' }, ['PORT']).toString('latin1')).toBe('CITY=M\xe1laga\r\nA=b\r\nPORT=1\r\n');
});

it('reads back any value that it wrote', () => {
  const value = fc.string({ unit: fc.constantFrom(...'ab1 #$?&=:/@"{}é') });
  const roundTrip = (text) => parseEnv(rewrite('A=old\nB=kept\n', { A: text }));
  fc.assert(
    fc.property(value, (text) => void expect(roundTrip(text)).toEqual({ A: text, B: 'kept' })),
    { seed: 7 },
  );
});

it('fills in other variables, except in single quotes, and leaves a lone dollar sign', () => {
  const reference = (name) => `\${${name}}`;
  const text = `HOST=db\nURL="pg://u:pa$s@${reference('HOST')}/app"\nRAW='${reference('HOST')}'\n`;
  expect(parseEnv(text)).toEqual({ HOST: 'db', URL: 'pg://u:pa$s@db/app', RAW: reference('HOST') });
});
