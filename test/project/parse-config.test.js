import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { jsonSchema } from '../../src/project/json-schema.ts';
import { parseConfig } from '../../src/project/parse-config.ts';
import { projectRoot } from '../support/sandbox.js';

function faultsOf(text) {
  try {
    return parseConfig(typeof text === 'string' ? text : JSON.stringify(text));
  } catch (error) {
    return error.details.join('\n');
  }
}

it.each([
  ['{\n  "review": true\n  "checks": {}\n}', 'kernel.json:3:3: a comma is missing'],
  ["{ 'review': true }", 'kernel.json:1:3: put keys and text in straight double quotes'],
  ['{ “review”: true }', 'straight double quotes'],
  ['{ "checks": {', 'a closing } is missing'],
  ['', 'the file is empty'],
  ['[]', 'must be an object'],
  ['{\0"\0', 'saved as UTF-16'],
  ['<<<<<<< HEAD\n{}', 'merge conflict'],
  ['{ "checks": { "a": { "run": "x" },\n "a": { "run": "y" } } }', 'kernel.json:2:2: "a" appears twice'],
  [{ Checks: {} }, 'Did you mean "checks"?'],
  [{ checks: { a: { run: 'x', timeuot: 1 } } }, 'Did you mean "timeout"?'],
  [{ rules: [{ rule: 'forbid', pattern: 'x', mesage: 'y' }] }, 'Did you mean "message"?'],
  [{ checks: { a: 'npm test' } }, 'checks.a must be an object'],
  [{ checks: [{ run: 'npm test' }] }, 'checks must be an object'],
  [{ commits: [] }, 'commits must be an object'],
  [{ checks: { constructor: { run: 'x' } } }, '"constructor" cannot be a name'],
  [{ checks: { a: { run: ' ' } } }, 'checks.a.run must not be empty'],
  [{ checks: { a: { run: 'x', timeout: '10' } } }, 'checks.a.timeout must be a number'],
  [{ checks: { a: { run: 'x', stage: 'merge' } } }, '"commit" | "push" | "seal"'],
  [{ checks: { a: { run: 'x', on: ['tests'] } } }, 'Did you mean "test"?'],
  [{ checks: { a: { run: 'x', on: [] } } }, 'nothing would select'],
  [{ checks: { a: { run: 'x', inputs: [] } } }, 'no change would void'],
  [{ checks: { a: { run: 'x', files: ['src\\**'] } } }, 'must use / between folders'],
  [{ checks: { a: { run: 'x', needs: ['biuld'] }, build: { run: 'y' } } }, 'Did you mean "build"?'],
  [{ checks: { a: { run: 'x', needs: ['b'] }, b: { run: 'y', needs: ['a'] } } }, 'break the cycle'],
  [{ checks: { diff: { run: 'x' } } }, 'is a built-in check'],
  [{ checks: { a: { run: 'x', cwd: 'web/../..' } } }, 'cwd must be a folder in the repository'],
  [{ checks: { a: { run: "sh -c 'lint {files}'" } } }, 'move it out of the quoted text'],
  [{ version: 2 }, 'newer kernel'],
])('names the place and the mend in %j', (text, fault) => {
  expect(faultsOf(text)).toContain(fault);
});

it('the published JSON Schema is current (npm run schema)', () => {
  expect(JSON.parse(readFileSync(join(projectRoot, 'kernel.schema.json'), 'utf8'))).toEqual(jsonSchema());
});
