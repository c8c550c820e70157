type Key = string | number;

function valueAt(value: unknown, keys: readonly Key[]): unknown {
  return keys.reduce((outer, key) => (outer as Record<Key, unknown> | null | undefined)?.[key], value);
}

// The clients' formats change often, so a field of another type counts as missing.

export function textAt(value: unknown, ...keys: Key[]): string | undefined {
  const found = valueAt(value, keys);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

export function objectAt(value: unknown, ...keys: Key[]): Record<string, unknown> | undefined {
  const found = valueAt(value, keys);
  return typeof found === 'object' && found !== null && !Array.isArray(found)
    ? (found as Record<string, unknown>)
    : undefined;
}

export function listAt(value: unknown, ...keys: Key[]): unknown[] {
  const found = valueAt(value, keys);
  return Array.isArray(found) ? found : [];
}
