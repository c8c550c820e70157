import { expect, it } from 'vitest';
import { detectChecks } from '../../src/project/detect-checks.ts';
import { parseConfig } from '../../src/project/parse-config.ts';
import { Sandbox } from '../support/sandbox.js';

it.each([
  [{ 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, {}],
  [
    { 'package.json': { scripts: { test: 'jest --watch', 'test:unit': 'jest' } }, 'yarn.lock': '' },
    { test: 'yarn run test:unit' },
  ],
  [
    { 'package.json': '\ufeff{"packageManager": "pnpm@9.0.0",\r\n"scripts": {"type-check": "tsc"}}' },
    { types: 'pnpm run type-check' },
  ],
  [{ 'package.json': { devDependencies: { typescript: '5' } }, 'tsconfig.json': {} }, { types: 'tsc --noEmit' }],
  [
    { 'pyproject.toml': '[tool.ruff]\n[tool.pytest.ini_options]\n', 'uv.lock': '' },
    { lint: 'uv run ruff check .', test: 'uv run pytest -q' },
  ],
  [
    { 'Cargo.toml': '', 'package.json': { scripts: { test: 'vitest' } } },
    {
      test: 'npm run test',
      format: expect.stringContaining('cargo fmt'),
      lint: expect.stringContaining('clippy'),
      'cargo-test': 'cargo test --quiet',
    },
  ],
  [
    { 'go.mod': '', Makefile: 'test:\n\tgo test\n' },
    { format: expect.stringContaining('gofmt'), lint: 'go vet ./...', test: 'go test ./...' },
  ],
  [{ 'tests/test_a.py': 'import unittest\r\n' }, { test: 'python3 -B -m unittest discover -s tests' }],
  [{ 'test/test_a.py': 'from unittest import TestCase\n', 'test/__init__.py': '' }, { test: 'python3 -B -m unittest' }],
  [{ 'test_a.py': 'import unittest\n', 'pytest.ini': '' }, { test: 'pytest -q' }],
  [{ 'test_a.py': 'import unittest\n', Makefile: 'test:\n' }, { test: 'make test' }],
  [{ 'test_a.py': 'from unittest import mock\n' }, {}],
  [{ Makefile: 'lint := no\ncheck: all\n\t./run\n' }, { test: 'make check' }],
])('finds the checks of %j', (files, expected) => {
  const found = detectChecks(new Sandbox().folder('project').write(files).path);
  const { checks } = parseConfig(JSON.stringify({ checks: found }));
  expect(Object.fromEntries(Object.entries(checks).map(([name, { run }]) => [name, run]))).toEqual(expected);
});
