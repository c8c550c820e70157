import { expect, test } from 'vitest';
import { checkMessages, isFixup } from '../../src/messages/messages.ts';

async function objections(text, config = { conventional: true }) {
  const findings = await checkMessages('.', config, [{ text, commit: 'abc', isMerge: false }]);
  return findings.map(({ message }) => message).join('\n');
}

test.each([
  'feat: add coupons',
  'fix(cart)!: Keep the discount.',
  'Fix: keep the discount',
  'chore(deps, ci): bump node (#12)',
  `docs: ${'explain '.repeat(300)}`,
  '\ufefffeat: add coupons\r\n\r\nBREAKING CHANGE: the total is now a string\r\n',
])('the convention has no opinion on case, length or full stops: %j', async (text) => {
  expect(await objections(text)).toBe('');
});

test.each([
  ['add coupons', '"type: description"'],
  ['feat:add coupons', '"type: description"'],
  ['feat:', '"type: description"'],
  ['feat(): add coupons', '"type: description"'],
  ['feat (cart): add coupons', '"type: description"'],
  ['feat:\u00a0add coupons', 'no-break space'],
  ['feature: add coupons', 'type must be one of [feat, fix,'],
  ['feat: add coupons\nand a body at once', 'leading blank line'],
  ['feat: add coupons\nCloses #12', 'leading blank line'],
])('%j is refused with its cause', async (text, cause) => {
  expect(await objections(text)).toContain(cause);
});

test("a project's own types add to the usual ones", async () => {
  const config = { conventional: true, types: ['Deps'] };
  expect(await objections('deps: bump node', config)).toBe('');
  expect(await objections('fix: keep the discount', config)).toBe('');
  expect(await objections('deps: bump node')).toContain('type must be one of');
});

const strict = { conventional: true, language: 'es' };

test.each([
  'Revert "Add the coupons"\n\nThis reverts commit 1234567.',
  'Revert "Add the coupons" (#13)',
  'Reapply "Add the coupons"',
  'fixup! Add the coupons',
  'squash! Add the coupons',
  'amend! Add the coupons',
  'Squashed commit of the following:\n\ncommit 1234567',
  "Squashed 'vendor/lib/' content from commit 1234567",
  '1.4.0',
  '',
])('what git or a tool wrote is exempt: %j', async (text) => {
  expect(await objections(text, strict)).toBe('');
});

test.each([
  'Revert the coupons for now',
  'Merge the two helpers into one',
  "Merge branch 'coupons' into the main line",
  'fixup the coupons',
  'Add the coupons (#12)',
])('a first word exempts nothing: %s', async (text) => {
  expect(await objections(text, strict)).toMatch(/looks English[\s\S]*Conventional Commits/);
});

test('merges are exempt, and each finding names its commit', async () => {
  const findings = await checkMessages('.', { conventional: true }, [
    { text: 'join the branches', commit: 'a', isMerge: true },
    { text: 'fix: keep the discount', commit: 'b', isMerge: false },
    { text: 'join the branches', commit: 'c', isMerge: false },
  ]);
  expect(findings.map(({ commit }) => commit)).toEqual(['c']);
});

test('with nothing set, nothing is checked', async () => {
  expect(await objections('corrige el cálculo', {})).toBe('');
});

test('a fixup is told by its exact prefix', () => {
  expect(['fixup! a', 'squash! a', 'amend! a\n\nb'].map(isFixup)).toEqual([true, true, true]);
  expect(['fixup a', 'fixup!', 'a\n\nfixup! b'].map(isFixup)).toEqual([false, false, false]);
});
