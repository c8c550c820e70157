import { expect, test } from 'vitest';
import { coalesced } from '../../src/base/coalesced.ts';

test('callers who come during a run share the next one, also when that run fails', async () => {
  const runs = [];
  const look = coalesced(() => new Promise((resolve, reject) => runs.push({ resolve, reject })));
  const first = look();
  await expect.poll(() => runs.length).toBe(1);
  const late = [look(), look()];
  runs[0].reject(new Error('old'));
  await expect(first).rejects.toThrow('old');
  await expect.poll(() => runs.length).toBe(2);
  runs[1].resolve('new');
  expect(await Promise.all(late)).toEqual(['new', 'new']);
  expect(runs).toHaveLength(2);
});
