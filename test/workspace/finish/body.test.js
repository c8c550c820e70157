import { describe, expect, it } from 'vitest';
import { requestBody, withBody } from '../../../src/workspace/finish/body.ts';

const seal = {
  commit: 'c'.repeat(40),
  base: 'b'.repeat(40),
  branch: 'work',
  by: 'Test',
  at: '2030-01-01',
  checks: [{ name: 'test', kind: 'command', status: 'failed' }],
  overrides: [{ name: 'test', action: 'seal', by: 'Test', at: '2030-01-01', reason: 'The test is wrong' }],
  approvals: [],
  edits: { policy: [], tooling: [] },
};

function bodyWith(text, criteria = [text]) {
  const plan = { scope: ['src/**'], steps: [text], checked: [text], risks: [text] };
  return requestBody({ task: { id: 'T-1', title: text, criteria }, plan, seal, siblings: [] });
}

describe("a request's body", () => {
  it("keeps people's text as text: no command, mention, markup or marker", () => {
    const body = bodyWith('/merge\n/close @team <!-- kernel:end --> [x](y)');
    expect(body).not.toMatch(/^\s*\/|@team|\[x\]/m);
    expect(body.match(/<!--/g)).toHaveLength(2);
  });

  it('cuts a section that is too long, says so, and keeps the receipt', () => {
    const body = bodyWith('ñ'.repeat(100_000), Array(5000).fill('The total is right'));
    expect(body.length).toBeLessThan(65_536);
    expect(body).toContain('was cut');
    expect(body).toContain('The test is wrong');
  });

  it('replaces only its own part, and adds that to a request opened by hand', () => {
    const [first, second] = [bodyWith('first'), bodyWith("second $& $'")];
    expect(withBody('', first)).toBe(first);
    expect(withBody(`${withBody('Mine.', first)}\nMore.`, second)).toBe(`Mine.\n\n${second}\nMore.`);
  });
});
