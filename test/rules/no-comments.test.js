import { expect, test } from 'vitest';
import { numbered, places, rulesOf, staging } from './judge.js';

const rule = { rule: 'no-comments' };

/** In each sample, the lines that say PROSE are the ones to be found. */
const SAMPLES = {
  'a.js': [
    '#!/usr/bin/env node',
    '// Copyright 2024 The Authors',
    '// Use of this file is governed by its licence.',
    "const url = 'https://example.com/*a*/', pattern = /\\/\\/[/*]/, text = `// no`;",
    'const half = total / 2; // PROSE',
    '// eslint-disable-next-line no-console -- a reason',
    '/* global window, document */',
    '// global PROSE',
    '/** @type {import("vite").UserConfig} */',
    'const page = import(/* webpackChunkName: "page" */ "./page.js"), made = /*#__PURE__*/ make();',
    '/** PROSE */',
    'const view = <a href="//example.com">// text</a>; // kernel-allow',
    '// Copyright 2024 is PROSE down here',
  ],
  'flow.js': ['// @flow', 'function f(a: ?string): void {} // PROSE'],
  'a.ts': [
    '/// <reference types="node" />',
    'const a = <string>b; // PROSE',
    '// @ts-expect-error: a reason',
    '// biome-ignore lint/style: a reason',
    '// prettier-ignore',
    '@Component({}) export class A { constructor(@Inject(B) private b: B) {} } /* PROSE */',
    '/* v8 ignore next */',
    '// TODO: PROSE',
    '// type: PROSE of the thing',
  ],
  'standard-decorator.ts': ['export @sealed class A { accessor b = 1 } // PROSE'],
  'a.tsx': ["const a = <T,>(b: T) => <p>it's // text", '{/* PROSE */}</p>;'],
  'first-line.ts': ['// Checks the license key: PROSE', 'export {};'],
  'a.css': [
    '/*! kept by minifiers */',
    'a { background: url(//example.com/a.png); content: "/* no */" }',
    '/* stylelint-disable */',
    'b { color: red; /* PROSE */ }',
  ],
  'a.scss': ['a { background: url("//example.com/a.png"); }', '// PROSE', 'b { c: d; } /* PROSE */'],
  'a.py': [
    '#!/usr/bin/env python3',
    '# -*- coding: utf-8 -*-',
    '',
    '# /// script',
    '# dependencies = ["requests"]',
    '# ///',
    '"""A docstring',
    '# is a string."""',
    'import os  # noqa: F401',
    'colour = f"#{value:#x}"  # type: ignore[misc]',
    'if os:  # pragma: no cover',
    '    # PROSE',
    '    pass  # PROSE',
  ],
  'a.go': [
    '// SPDX-License-Identifier: MIT',
    '',
    '//go:build linux',
    'package a',
    '// #include <stdio.h>',
    'import "C"',
    'var a = `// raw` + "/* no */" //nolint:all',
    '// PROSE',
    'func b() { /* PROSE */ }',
  ],
  'cgo.go': ['package a', '/*', '#include <stdio.h>', '*/', 'import "C"'],
  'a_test.go': ['package a', 'func ExampleA() {', '// PROSE', '// Output:', '// 42', '}'],
  'A.java': [
    '/*',
    ' * Licensed under the Apache License, Version 2.0',
    ' */',
    '/** PROSE */',
    'record A(int b) { static String c = """',
    '  // text',
    '  """; char d = \'"\'; // PROSE',
    '  int e; // NOSONAR',
    '}',
  ],
  'a.php': [
    '<a href="//example.com#top">// text</a>',
    '<?php',
    '#[Route("/a")]',
    'function a() { return <<<TEXT',
    '  // text # text',
    '  TEXT; } # PROSE',
    '// phpcs:ignore',
    '/** @var Foo $b */',
    '$b = "#"; // PROSE',
  ],
  'licensed.php': ['<?php', 'declare(strict_types=1);', '/* (c) Acme Ltd */', 'echo 1; /* PROSE */'],
  'a.rs': ['#[derive(Debug)]', 'struct A; // PROSE', 'const B: &str = r#"// no"#;'],
  'notes.md': ['// no parser reads this'],
};

test.each([
  ['LF', '', '\n'],
  ['a BOM and CRLF', '\uFEFF', '\r\n'],
])('finds the prose comments of each language, saved with %s', async (_, start, newline) => {
  const entries = Object.entries(SAMPLES);
  const files = Object.fromEntries(entries.map(([path, lines]) => [path, start + lines.join(newline) + newline]));
  const prose = entries.flatMap(([path, lines]) =>
    lines.flatMap((line, index) => (line.includes('PROSE') ? `${path}:${index + 1}` : [])),
  );
  expect(places(await rulesOf(staging(files), rule))).toEqual(prose.sort());
});

test('an old comment stays allowed when its line is edited, indented or moved, but a copy of it is new', async () => {
  const before = { 'a.js': 'a(); // old\n/* one\n   two */\nb();\n', 'b.js': '// old\na();\n' };
  const after = { 'a.js': 'if (c) {\n  /* one\n     two */\n  a(1); // old\n}\n', 'b.js': '// old\na();\n// old\n' };
  expect(places(await rulesOf(staging(after, before), rule))).toEqual(['b.js:3']);
});

test('a line added inside an old block comment is found', async () => {
  const comment = (extra) => `a();\n/*\n${numbered(10)}${extra}*/\n`;
  expect(places(await rulesOf(staging({ 'a.js': comment('more\n') }, { 'a.js': comment('') }), rule))).toEqual([
    'a.js:2',
  ]);
});

test('a moved file keeps its comments', async () => {
  const repo = staging({}, { 'a.js': '// old\na();\n' });
  repo.sh('git mv a.js b.ts');
  expect(await rulesOf(repo, rule)).toEqual([]);
});

test('takes its files, its exceptions and its words from the project', async () => {
  const code = '/** Docs. */\n// SAFETY: a reason\n// prose\n';
  const own = { ...rule, files: ['src/**'], allow: ['/**', 'SAFETY:'], message: 'Name it.' };
  const findings = await rulesOf(staging({ 'src/a.ts': code, 'scripts/a.ts': code }), own);
  expect(findings).toEqual([{ path: 'src/a.ts', line: 3, message: 'Name it.' }]);
});

test('a syntax error cannot hide a comment', async () => {
  const findings = await rulesOf(staging({ 'a.ts': 'a();\nconst = ;\n// prose\n', 'a.py': 'def (:\n# prose\n' }), rule);
  expect(places(findings)).toEqual(['a.py:2', 'a.ts:2']);
  expect(findings[0].message).toContain('syntax');
});
