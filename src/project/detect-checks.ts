import { existsSync } from 'node:fs';
import { join } from 'node:path';
import presets from '../../rules/presets.json';
import { readText } from '../base/text.ts';
import { listFolder } from '../store/files.ts';
import { dependsOn, readManifest } from './manifest.ts';
import type { CheckConfig, Stage } from './schema.ts';

interface Found {
  stack: string;
  check: string;
  config: CheckConfig;
}

const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
const PYTHON_RUNNERS = { 'uv.lock': 'uv run ', 'poetry.lock': 'poetry run ', 'pdm.lock': 'pdm run ' };
const NEVER_ENDS_OR_PASSES = /no test specified|--watch(?!\w*[= ]false)|\b(?:vitest (?:watch|dev)|cypress open)\b/;
const IMPORTS_UNITTEST = /^(?:import unittest\s*$|from unittest import .*TestCase)/m;
const REWRITES = /--(?:fix|write|apply)\b/;

function byFile(root: string, choices: Record<string, string>): string | undefined {
  return Object.entries(choices).find(([file]) => existsSync(join(root, file)))?.[1];
}

export function packageManager(root: string): string {
  const declared = /^(?:npm|pnpm|yarn|bun)\b/.exec(readManifest(root)?.packageManager ?? '')?.[0];
  return declared ?? byFile(root, LOCK_FILES) ?? 'npm';
}

function fromScripts(root: string): Found[] {
  const manifest = readManifest(root);
  const scripts = manifest?.scripts ?? {};
  const found = presets.scripts.flatMap(({ check, names, stage }): Found[] => {
    const name = names.find((one) => scripts[one] && !NEVER_ENDS_OR_PASSES.test(scripts[one]));
    if (!name) return [];
    const fix = REWRITES.test(scripts[name] ?? '') || undefined;
    return [
      {
        stack: 'node',
        check,
        config: { run: `${packageManager(root)} run ${name}`, fix, stage: stage as Stage | undefined },
      },
    ];
  });
  const isTyped = dependsOn(manifest, 'typescript') && existsSync(join(root, 'tsconfig.json'));
  return isTyped ? [...found, { stack: 'node', check: 'types', config: { run: 'tsc --noEmit' } }] : found;
}

function fromTools(root: string): Found[] {
  return presets.tools.flatMap(({ stack, file, has = '', check, run, files }) => {
    const text = readText(join(root, file));
    const runner = (stack === 'python' && byFile(root, PYTHON_RUNNERS)) || '';
    return text !== undefined && new RegExp(has).test(text)
      ? [{ stack, check, config: { run: runner + run, files } }]
      : [];
  });
}

function fromMakefile(root: string): Found[] {
  const makefile = readText(join(root, 'Makefile')) ?? '';
  return presets.makeTargets.flatMap(({ check, names }) => {
    const target = names.find((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(makefile));
    return target ? [{ stack: 'make', check, config: { run: `make ${target}` } }] : [];
  });
}

/** unittest is in no manifest, so only the tests themselves tell. */
function fromUnittest(root: string): Found[] {
  const usesIt = (folder: string) =>
    listFolder(join(root, folder)).some(
      (name) => /^test.*\.py$/.test(name) && IMPORTS_UNITTEST.test(readText(join(root, folder, name)) ?? ''),
    );
  const folder = ['tests', 'test', '.'].find(usesIt);
  if (!folder) return [];
  // From the root, discovery enters only packages.
  const start = folder === '.' || existsSync(join(root, folder, '__init__.py')) ? '' : ` discover -s ${folder}`;
  const run = `${byFile(root, PYTHON_RUNNERS) ?? ''}python3 -B -m unittest${start}`;
  return [{ stack: 'python', check: 'test', config: { run } }];
}

/** The checks that a project's own files suggest. Where two stacks offer one kind, the second carries its name. */
export function detectChecks(root: string): Record<string, CheckConfig> {
  const checks: Record<string, CheckConfig> = {};
  const seen = new Set<string>();
  const declared = [...fromScripts(root), ...fromTools(root), ...fromMakefile(root)];
  const isWrapped = declared.some(({ stack, check }) => stack === 'make' && check === 'test');
  for (const { stack, check, config } of [...declared, ...(isWrapped ? [] : fromUnittest(root))]) {
    // A Makefile's target mostly wraps a tool that was found already.
    if (seen.has(`${stack} ${check}`) || (stack === 'make' && check in checks)) continue;
    seen.add(`${stack} ${check}`);
    checks[check in checks ? `${stack}-${check}` : check] = config;
  }
  return checks;
}
