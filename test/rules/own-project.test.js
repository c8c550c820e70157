import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkDiff } from '../../src/rules/diff-check.ts';
import { checkRules } from '../../src/rules/rules-check.ts';
import { projectRoot, Sandbox } from '../support/sandbox.js';
import { places, staging, subjectOf } from './judge.js';

const config = JSON.parse(readFileSync(join(projectRoot, 'kernel.json'), 'utf8'));

test("kernel's whole tree passes its own rules and the diff check", async () => {
  const copy = new Sandbox().folder('copy');
  for (const name of readdirSync(projectRoot)) {
    if (['.git', 'dist', 'node_modules'].includes(name)) continue;
    cpSync(join(projectRoot, name), join(copy.path, name), { recursive: true });
  }
  copy.sh('git init -q && git add -A');
  const subject = await subjectOf(copy, config);
  expect(subject.change.files.map(({ path }) => path)).toContain('src/rules/rules-check.ts');
  expect([...(await checkRules(subject)), ...(await checkDiff(subject))]).toEqual([]);
});

test('every folder of the source has a layer, and none may import the top one', async () => {
  const folders = readdirSync(join(projectRoot, 'src')).filter((name) => name !== 'bin');
  const files = Object.fromEntries(folders.map((name) => [`src/${name}/up.ts`, "import '../bin/kernel.ts';\n"]));
  const findings = await checkRules(await subjectOf(staging(files), config));
  expect(places(findings)).toEqual(folders.map((name) => `src/${name}/up.ts:1`).sort());
});
