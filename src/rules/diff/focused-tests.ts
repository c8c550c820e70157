import { globTest } from '../../base/glob.ts';
import type { Config } from '../../project/schema.ts';
import { type Hit, hitsOf } from './hit.ts';

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|cypress|playwright)\//i;
const TEST_NAME = /(?:[._-](?:test|spec|cy|e2e|bench)|[a-z](?:Test|Spec))s?\.\w+$|(?:^|\/)(?:test[_.-]|tests\.)[^/]*$/;

const JAVASCRIPT = [
  // it.only(, test.describe.only(, test.only.each`, and a suite under a name of the project's own: dbTest.only('
  /\b(?:describe|context|suite|it|test|specify|bench|Scenario|Feature|QUnit)(?:\.\w+){0,3}\s{0,40}\.only\s?[(.`<]/,
  /\b\w{1,40}(?:Test|Suite)\.only\(/,
  /(?<![\w.$])f(?:it|describe|context|test)(?:\.each\b|\(\s*['"`])/,
  /\b(?:describe|suite|it|test)\(.{0,200}?\{\s?only: true\b/,
];

const FOCUS: [files: RegExp, patterns: RegExp[]][] = [
  [/\.(?:[cm]?[jt]sx?|coffee|vue|svelte)$/i, JAVASCRIPT],
  [
    /\.rb$/i,
    [
      /(?<![\w.:])f(?:it|describe|context|specify|example|scenario)(?: do\b| \{|[ (]['"A-Z])/,
      /\b(?:describe|context|it|specify|scenario)\b.{0,200}?, (?::focus\b|focus: true\b)/,
    ],
  ],
  [/\.go$/i, [/\bF(?:It|Describe|DescribeTable|Context|When|Specify|Entry)\(\s*["`]/]],
  [/\.py$/i, [/@pytest\.mark\.only\b/]],
  [/\.php$/i, [/\}\)->only\(\)/]],
];

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/g;
const LOOK_BACK = 400;

/** Whether a string or a comment is open at this offset, as far as its own line tells. */
function isProse(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - LOOK_BACK), offset);
  const code = before.slice(before.lastIndexOf('\n') + 1).replace(QUOTED, '');
  return /["'`]|\/\/|\/\*(?!.*\*\/)|^\s*[*#]/.test(code);
}

export function focusedTestFinder(config: Config): (path: string, text: string) => Hit[] {
  const isOwnTest = globTest(config.classes?.test ?? []);
  return (path, text) => {
    if (!TEST_FOLDER.test(path) && !TEST_NAME.test(path) && !isOwnTest(path)) return [];
    const patterns = FOCUS.find(([files]) => files.test(path))?.[1] ?? [];
    return patterns
      .flatMap((pattern) => hitsOf(text, new RegExp(pattern, 'g'), 'focused-test', 'A focused test'))
      .filter((hit) => !isProse(text, hit.offset));
  };
}
