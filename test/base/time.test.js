import { expect, it } from 'vitest';
import { formatTime } from '../../src/base/time.ts';

it.each([
  ['2026-03-01T09:05:59.999Z', '2026-03-01 09:05 UTC'],
  ['2026-03-01T00:30:00+02:00', '2026-02-28 22:30 UTC'],
  ['edited by hand', 'edited by hand'],
])('shows %s as %s', (stored, shown) => {
  expect(formatTime(stored)).toBe(shown);
});
