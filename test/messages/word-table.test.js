import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lookUp, TABLE_LANGUAGES } from '../../src/messages/word-table.ts';
import { projectRoot } from '../support/sandbox.js';

test('every line of the built table is found, wherever in a page it lies', () => {
  const lines = readFileSync(join(projectRoot, 'dist/languages.table'), 'latin1').slice(1).split('\n');
  const lost = lines.filter((line) => {
    const { isListed, chances } = lookUp(line.slice(0, line.indexOf(' ')));
    return !isListed || chances.some(Number.isNaN);
  });
  expect(lines.length).toBeGreaterThan(100_000);
  expect(lost).toEqual([]);
});

test.each([
  ['unfrobbing', 'en'],
  ['frobización', 'es'],
  ['frobização', 'pt'],
  ['frobungsschlüssel', 'de'],
])('the unlisted word "%s" is judged by its spelling', (word, language) => {
  const { isListed, chances } = lookUp(word);
  expect(isListed).toBe(false);
  expect(TABLE_LANGUAGES[chances.indexOf(Math.max(...chances))]).toBe(language);
});
