import { expect, it } from 'vitest';
import { reposOf } from '../../src/project/repo-globs.ts';
import { storedGlob } from '../../src/project/typed-scope.ts';
import { projectRoot } from '../support/sandbox.js';

const repos = [
  { name: 'api', path: projectRoot },
  { name: 'web', path: `${projectRoot}/src` },
];
const typedIn = (docsHome) => (glob) => storedGlob({ repo: { root: projectRoot }, docsHome }, glob);
const inApi = typedIn({ name: 'api', repos });

it.each([
  ['src/**', 'api:src/**'],
  ['src', 'api:src/'],
  ['.', 'api:**'],
  ['./package.json', 'api:/package.json'],
  [`${projectRoot}/src/*.ts`, 'api:src/*.ts'],
  ['web:docs', 'web:docs/'],
  ['web:./a.js', 'web:/a.js'],
  ['!*.test.js', '!*.test.js'],
  ['!web:*.css', '!web:*.css'],
])('stores the scope %s, typed in a code repository, as %s', (typed, stored) => {
  expect(inApi(typed)).toBe(stored);
});

it('names no repository for a glob typed in the docs repository, or in a project of one', () => {
  expect(typedIn({ repos })('src/**')).toBe('src/**');
  expect(typedIn({ repos: [] })('a:b/**')).toBe('a:b/**');
});

it('refuses an unknown repository, and a path that leaves its own', () => {
  expect(() => inApi('wbe:src/**')).toThrow('Did you mean "web"?');
  expect(() => inApi('web:a/../../b')).toThrow('outside the repository');
});

it('takes a scope to be about the repositories that it names, and a bare glob about each', () => {
  expect(reposOf({ repos }, ['web:a', '!b'])).toEqual(['web']);
  expect(reposOf({ repos }, ['web:a', 'b'])).toEqual(['api', 'web']);
});
