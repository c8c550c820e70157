import { expect, test } from 'vitest';
import { checkMessages } from '../../src/messages/messages.ts';
import { Sandbox } from '../support/sandbox.js';

function check(files, ...texts) {
  const { path } = new Sandbox().folder('project').write(files);
  const messages = texts.map((text, index) => ({ text, commit: String(index), isMerge: false }));
  return checkMessages(path, { commitlint: true, conventional: true }, messages);
}

test.each([
  ['.commitlintrc.json', { rules: { 'type-enum': [2, 'always', ['task']] } }],
  ['.commitlintrc.yml', 'rules:\n  type-enum: [2, always, [task]]\n'],
  ['commitlint.config.mjs', "export default { rules: { 'type-enum': async () => [2, 'always', ['task']] } };"],
  ['package.json', { commitlint: { rules: { 'type-enum': [2, 'always', ['task']] } } }],
])('%s takes the place of the default convention', async (name, content) => {
  expect(await check({ [name]: content }, 'task: add coupons', 'feat: add coupons')).toEqual([
    { commit: '1', message: 'The message breaks the commitlint config: type must be one of [task] [type-enum].' },
  ]);
});

test('its parser, plugins and ignores apply, and its warnings refuse nothing', async () => {
  const config = `module.exports = {
    parserPreset: { parserOpts: { headerPattern: /^(T-\\d+) (.*)$/, headerCorrespondence: ['ticket', 'subject'] } },
    plugins: [{ rules: { ticket: ({ ticket }) => [Boolean(ticket), 'name a ticket'] } }],
    rules: { ticket: [2, 'always'], 'header-max-length': [1, 'always', 5] },
    ignores: [(text) => text.startsWith('WIP')],
    defaultIgnores: false,
  };`;
  const findings = await check({ 'commitlint.config.cjs': config }, 'T-1 add coupons', 'WIP', 'fixup! T-1 add coupons');
  expect(findings).toEqual([{ commit: '2', message: expect.stringContaining('name a ticket') }]);
});

test("the repository's own install is preferred to kernel's", async () => {
  const findings = await check(
    {
      'node_modules/@commitlint/cli/package.json': {},
      'node_modules/@commitlint/load/index.js': 'exports.default = async () => ({ rules: { own: [2] } });',
      'node_modules/@commitlint/lint/index.js':
        "exports.default = async () => ({ errors: [{ name: 'own', message: 'from the own install' }] });",
    },
    'feat: add coupons',
  );
  expect(findings[0].message).toContain('from the own install');
});

test.each([
  ['is missing', {}, 'finds no config', 'mend'],
  ['does not parse', { 'commitlint.config.cjs': 'module.exports = {' }, 'Unexpected end', 'mend'],
  ['extends what is not installed', { '.commitlintrc.json': { extends: ['absent'] } }, 'absent', 'install'],
  ['names an unknown rule', { '.commitlintrc.json': { rules: { absent: [2, 'always'] } } }, 'absent', 'mend'],
])('a config that %s fails closed', async (_, files, cause, next) => {
  const failure = await check(files, 'feat: add coupons').catch((error) => error);
  expect(failure.message).toBe("The repository's commitlint config cannot be used.");
  expect(failure.details.join('\n')).toContain(cause);
  expect(failure.next).toContain(next);
});
