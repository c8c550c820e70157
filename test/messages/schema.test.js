import { toJsonSchema } from '@valibot/to-json-schema';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/project/parse-config.ts';
import { commitsSchema } from '../../src/project/schema-commits.ts';

const parse = (commits) => parseConfig(JSON.stringify({ commits })).commits;

test.each([
  ['en', ['EN', 'en-US', 'en_GB.UTF-8', 'eng', 'English', ' english ']],
  ['pt', ['pt_BR', 'por', 'Portuguese']],
  ['de', ['deu', 'ger', 'GERMAN']],
  ['zh', ['zh-Hans', 'cmn', 'zho', 'Chinese']],
  ['nb', ['no', 'nor', 'Norwegian']],
  ['lo', ['lao', 'Lao']],
])('%s may be written as %j', (code, spellings) => {
  expect(spellings.map((language) => parse({ language }).language)).toEqual(spellings.map(() => code));
});

test.each([
  [{ language: 'Spansh' }, 'Did you mean "Spanish"?'],
  [{ language: 'xx' }, `commits.language must be one language's code or English name`],
  [{ language: 'en,es' }, 'not "en,es"'],
  [{ language: '' }, 'not ""'],
  [{ types: ['deps:'] }, 'must be one word'],
])('%j is an error that says the mend', (commits, mend) => {
  expect(() => parse(commits)).toThrow(expect.objectContaining({ details: [expect.stringContaining(mend)] }));
});

test('the published schema describes the language as text', () => {
  const { properties } = toJsonSchema(commitsSchema, { typeMode: 'input', errorMode: 'ignore' });
  expect(properties.language).toEqual({ type: 'string', description: expect.stringContaining('language') });
});
