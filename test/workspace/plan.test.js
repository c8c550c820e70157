import { expect, it } from 'vitest';
import { routeOf } from '../../src/gate/route.ts';
import { outsidePlan } from '../../src/workspace/plan-check.ts';
import { formatPlan, parsePlan } from '../../src/workspace/plan-text.ts';

const config = { modules: ['./packages/*/', 'src/auth/**', '!packages/old'], classes: { sensitive: ['db/**'] } };
const route = (...paths) => routeOf(config, { files: paths.map((path) => ({ path })) });

it.each([
  ['fast', ['README.md', 'packages/a/README.md', 'packages/b/README.md']],
  ['standard', ['packages/a/x.js', 'packages/a/deep/y.js', 'package.json', 'packages/index.js', 'packages/old/z.js']],
  ['full', ['packages/a/x.js', 'src/auth/deep/y.js']],
  ['full', ['db/001.sql']],
])('takes the %s route for %j', (name, paths) => {
  expect(route(...paths).name).toBe(name);
});

it('names the modules and sensitive files that a scope leaves out', () => {
  const touched = route('packages/a/x.js', 'packages/ab/x.js', 'db/1.sql', 'db/2.sql', 'other.js');
  expect(outsidePlan(touched, ['packages/a/src/**', 'db/1.sql'])).toEqual(['packages/ab', 'db/2.sql']);
  expect(outsidePlan(touched, ['packages/*', 'db'])).toEqual([]);
});

const plan = { scope: ['src/**', 'a b'], steps: ['`x` first', '## then 2. y'], checked: ['All'], risks: ['Totals'] };
const saved = formatPlan(plan, 'work', undefined);

it.each([
  ['as written', saved],
  ['with a BOM and CRLF', `\uFEFF${saved.replaceAll('\n', '\r\n')}`],
  ['in other letter case and with other bullets', saved.replace('## Steps', '## STEPS:').replace(/^- /gm, '* ')],
  ['with a wrapped step', saved.replace('` first', '`\n   first')],
  ['without frontmatter', saved.slice(saved.indexOf('# Plan'))],
])('reads a plan %s', (_, text) => {
  expect(parsePlan(text, 'plan.md')).toEqual(plan);
});

it('names an empty part, and refuses a newer format', () => {
  expect(() => parsePlan(saved.replace('- Totals', ''), 'plan.md')).toThrow(/plan.md.*What breaks if it is wrong/);
  expect(() => parsePlan(saved.replace('format: 1', 'format: 2'), 'plan.md')).toThrow(/newer kernel/);
});
