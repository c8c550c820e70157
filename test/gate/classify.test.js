import { expect, it } from 'vitest';
import { globTest } from '../../src/base/glob.ts';
import { classifier } from '../../src/gate/classify.ts';

const EXAMPLES = {
  docs: [
    'README.md',
    'Readme.MD',
    'packages/a/README.md',
    'NOTES.md',
    'LICENSE',
    'docs/guide.md',
    'docs/img/shot.png',
    'docs/specs/api.md',
  ],
  test: ['src/a.test.ts', 'tests/test_a.py', 'pkg/a_test.go', 'test/fixtures/README.md', 'src/__snapshots__/a.snap'],
  config: [
    'package.json',
    'requirements.txt',
    'docs/requirements.txt',
    'CMakeLists.txt',
    '.github/workflows/ci.yml',
    '.eslintrc.cjs',
    'kernel.json',
  ],
  ui: ['src/App.tsx', 'src/docs/page.css', 'public/logo.svg', 'docs/index.mdx'],
  code: [
    'docs/conf.py',
    'src/prompt.md',
    'src/docs/prompt.md',
    'src/readme.ts',
    'bin/history',
    'data.txt',
    'odd\nname',
  ],
};

it.each(Object.entries(EXAMPLES))('knows what is %s', (name, paths) => {
  for (const path of paths) expect(classifier({})(path), path).toEqual([name]);
});

it("puts the project's globs first, and adds its own classes", () => {
  const classOf = classifier({ classes: { code: ['PROMPT.md'], sensitive: ['src/auth/'], legal: ['LICENSE'] } });
  expect(['PROMPT.md', 'src/auth/Login.tsx', 'LICENSE'].map(classOf)).toEqual([
    ['code'],
    ['ui', 'sensitive'],
    ['docs', 'legal'],
  ]);
});

it.each([
  [['*.ts'], 'deep/in/.a.ts', true],
  [['/*.ts'], 'deep/a.ts', false],
  [['./src'], 'src/a/b.ts', true],
  [['src'], 'srcs/a.ts', false],
  [['packages/*/dist/'], 'packages/a/dist/b.js', true],
  [['app/(shop)/[id]/**'], 'app/(shop)/[id]/page.tsx', true],
  [['src/**', '!*.gen.ts'], 'src/a.gen.ts', false],
  [['!vendor/**'], 'src/a.ts', true],
  [[], 'a.ts', false],
])('%j on %s is %s', (globs, path, matches) => {
  expect(globTest(globs)(path)).toBe(matches);
});
